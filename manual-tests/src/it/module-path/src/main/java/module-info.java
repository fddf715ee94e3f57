module com.acme {
  requires io.ebbcache;
  requires java.management;
}
