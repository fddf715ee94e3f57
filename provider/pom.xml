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

  <artifactId>ebb-provider</artifactId>
  <name>Ebb provider</name>
  <description>A JCache (JSR-107) provider with the expiry, maxmemory and eviction policies of Redis.</description>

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
      <groupId>javax.cache</groupId>
      <artifactId>cache-api</artifactId>
    </dependency>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
      <version>1.18.0</version>
      <optional>true</optional>
    </dependency>

    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- The tests compile and run on the class path. -->
          <useModulePath>false</useModulePath>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <useModulePath>false</useModulePath>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <!-- The reference model, for the other store to be held to. -->
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <includes>
                <include>io/ebbcache/contract/**</include>
                <include>io/ebbcache/jcache/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <!-- Lincheck, in a JVM of its own. -Dquick leaves it out. -->
    <profile>
      <id>lincheck</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-failsafe-plugin</artifactId>
            <configuration>
              <!-- Lincheck keeps rewriting classes, so optimizing them does not pay. -->
              <argLine>-XX:+EnableDynamicAgentLoading -Xshare:off -XX:TieredStopAtLevel=1</argLine>
              <redirectTestOutputToFile>true</redirectTestOutputToFile>
              <useModulePath>false</useModulePath>
            </configuration>
            <executions>
              <execution>
                <goals>
                  <goal>integration-test</goal>
                  <goal>verify</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Fuzzes the settings parsers in place of the tests: mvn -pl provider -Pfuzz test -->
    <profile>
      <id>fuzz</id>
      <properties>
        <fuzz.duration>15s</fuzz.duration>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer-junit</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compileSourceRoots>
                    <root>${project.basedir}/src/test/java</root>
                    <root>${project.basedir}/src/fuzz/java</root>
                  </compileSourceRoots>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <includes>
                <include>**/SettingsFuzz$*</include>
              </includes>
              <excludes>
                <exclude>**/*Test*</exclude>
              </excludes>
              <!-- Jazzer fuzzes one method in a JVM, and writes into the working directory. -->
              <reuseForks>false</reuseForks>
              <workingDirectory>${project.build.directory}/fuzz</workingDirectory>
              <environmentVariables>
                <JAZZER_FUZZ>1</JAZZER_FUZZ>
              </environmentVariables>
              <systemPropertyVariables>
                <jazzer.instrument>io.ebbcache.settings.**</jazzer.instrument>
                <jazzer.max_duration>${fuzz.duration}</jazzer.max_duration>
              </systemPropertyVariables>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>

    <!-- Mutation testing: mvn -pl provider -Pmutation -Dquick test-compile pitest:mutationCoverage
         -DtargetClasses='${expiry}' narrows it. The report is in target/pit-reports. -->
    <profile>
      <id>mutation</id>
      <properties>
        <pipeline>*.jcache.Pipeline,*.jcache.Operation*,*.jcache.PendingEntry,*.jcache.Invocation*,*.jcache.Batch,*.jcache.BulkOperations,*.jcache.SystemOfRecord,*.heap.*Claim*</pipeline>
        <expiry>*.jcache.Expir*,*.heap.HeapStore,*.heap.ExpiryCycle,*.heap.Sweeper*,*.heap.DeadlineIndex,*.heap.Floor,*.heap.Clock,*.heap.Repeater</expiry>
        <eviction>*.heap.Evict*,*.heap.Shortlist,*.heap.Candidates*,*.heap.MemoryBudget,*.heap.Meter,*.heap.Lottery,*.heap.Pinned,*.heap.Shields,*.heap.Ranking*,*.heap.Recency*,*.heap.Frequency,*.heap.Adaptive,*.heap.Probation</eviction>
        <targetClasses>${pipeline},${expiry},${eviction}</targetClasses>
        <targetTests>io.ebbcache.contract.*Test,io.ebbcache.jcache.*Test,io.ebbcache.store.*Test,*.StalledReadTest</targetTests>
        <mutationThreshold>85</mutationThreshold>
      </properties>
      <build>
        <plugins>
          <plugin>
            <groupId>org.pitest</groupId>
            <artifactId>pitest-maven</artifactId>
            <version>1.30.2</version>
            <dependencies>
              <dependency>
                <groupId>org.pitest</groupId>
                <artifactId>pitest-junit5-plugin</artifactId>
                <version>1.2.3</version>
              </dependency>
            </dependencies>
            <configuration>
              <excludedGroups>slow</excludedGroups>
              <!-- Much of the time goes on waiting for mutants that hang. -->
              <threads>3</threads>
              <outputFormats>HTML,XML</outputFormats>
              <jvmArgs>
                <arg>-Dtest.patience=2</arg>
                <arg>-Dcontract.seeds=10</arg>
                <arg>-Xmx512m</arg>
                <arg>-XX:+UseSerialGC</arg>
                <arg>-XX:TieredStopAtLevel=1</arg>
              </jvmArgs>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
