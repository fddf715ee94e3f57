<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.ebbcache</groupId>
    <artifactId>ebb-parent</artifactId>
    <version>1.0.0</version>
  </parent>

  <artifactId>ebb-tck-runner</artifactId>
  <name>Ebb TCK runner</name>
  <description>Runs the official JSR-107 TCK, unmodified, against the provider.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>org.junit</groupId>
        <artifactId>junit-bom</artifactId>
        <version>${junit.version}</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>io.ebbcache</groupId>
      <artifactId>ebb-provider</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.ebbcache</groupId>
      <artifactId>ebb-provider-redis</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.ebbcache</groupId>
      <artifactId>ebb-provider-redis</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>javax.cache</groupId>
      <artifactId>cache-tests</artifactId>
      <version>${jcache.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>javax.cache</groupId>
      <artifactId>cache-tests</artifactId>
      <version>${jcache.version}</version>
      <classifier>tests</classifier>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.hamcrest</groupId>
      <artifactId>hamcrest</artifactId>
      <version>2.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.vintage</groupId>
      <artifactId>junit-vintage-engine</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <dependenciesToScan>
            <dependency>javax.cache:cache-tests</dependency>
          </dependenciesToScan>
          <excludes>
            <!-- These test a dependency injection container, not a provider. -->
            <exclude>**/annotation/*Test.java</exclude>
          </excludes>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <systemPropertyVariables>
            <java.net.preferIPv4Stack>true</java.net.preferIPv4Stack>
            <org.jsr107.tck.support.server.address>127.0.0.1</org.jsr107.tck.support.server.address>
            <javax.cache.Cache>io.ebbcache.EbbCache</javax.cache.Cache>
            <javax.cache.Cache.Entry>io.ebbcache.jcache.CacheEntry</javax.cache.Cache.Entry>
            <javax.cache.CacheManager>io.ebbcache.EbbCacheManager</javax.cache.CacheManager>
          </systemPropertyVariables>
        </configuration>
        <executions>
          <execution>
            <id>redis</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <additionalClasspathElements>
                <element>${project.build.testOutputDirectory}/redis</element>
              </additionalClasspathElements>
              <excludes combine.children="append">
                <exclude>**/StoreByReferenceTest.java</exclude>
              </excludes>
              <reportNameSuffix>redis</reportNameSuffix>
              <systemPropertyVariables>
                <tck.redis>cache.*.near-cache = false</tck.redis>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <id>near-cache</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <additionalClasspathElements>
                <element>${project.build.testOutputDirectory}/redis</element>
              </additionalClasspathElements>
              <excludes combine.children="append">
                <exclude>**/StoreByReferenceTest.java</exclude>
              </excludes>
              <reportNameSuffix>near-cache</reportNameSuffix>
              <systemPropertyVariables>
                <tck.redis>cache.*.near-cache = true</tck.redis>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
