<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.skep</groupId>
  <artifactId>skep-parent</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Skep</name>
  <description>Unit tests for Hive SQL, Pig scripts and MapReduce jobs, on the real engines.</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <modules>
    <module>emulators</module>
    <module>core/tables</module>
    <module>core/hadoop</module>
    <module>core/shell</module>
    <module>core/jdbc</module>
    <module>core/cluster</module>
    <module>core/engine</module>
    <module>hive</module>
    <module>tools/sql</module>
    <module>tools/templates</module>
    <module>tools/coverage</module>
    <module>tools/vary</module>
    <module>tools/jobs</module>
    <module>tools/yaml</module>
    <module>tools/check</module>
    <module>tools/cli</module>
    <!-- Maven starts modules in this order. These tests are long, and no tool above waits for them. -->
    <module>core/cluster-driver</module>
    <module>tools/dist</module>
    <module>tools/maven-plugin</module>
    <module>kits/mapreduce</module>
    <module>kits/pig</module>
    <module>src/junit-fallback/inner</module>
    <module>src/junit-fallback/outer</module>
    <module>src/cli/hive40</module>
    <module>src/cli/hive3</module>
    <module>src/bom</module>
    <module>samples</module>
    <module>benchmarks</module>
    <module>src</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>

    <hive.version>4.0.1</hive.version>
    <hadoop.version>3.4.3</hadoop.version>
    <tez.version>0.10.4</tez.version>
    <zookeeper.version>3.8.4</zookeeper.version>
    <curator.version>5.9.0</curator.version>
    <jackson.version>2.18.2</jackson.version>
    <log4j.version>2.24.3</log4j.version>
    <junit.version>5.14.5</junit.version>
    <junit.platform.version>1.14.5</junit.platform.version>
    <junit4.version>4.13.2</junit4.version>
    <assertj.version>3.27.7</assertj.version>
    <approvaltests.version>32.2.0</approvaltests.version>

    <!-- Test JVMs are short-lived: the optimizing compiler would cost more than it gives back. Without
         that compiler the JVM would keep only 48 MB for compiled code, which Hive fills. -->
    <argLine>-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=240m -XX:+UseSerialGC</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jspecify</groupId>
      <artifactId>jspecify</artifactId>
      <version>1.0.0</version>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>${junit.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>${assertj.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-resources-plugin</artifactId>
          <version>3.3.1</version>
        </plugin>
        <plugin>
          <artifactId>maven-compiler-plugin</artifactId>
          <version>3.14.1</version>
          <configuration>
            <parameters>true</parameters>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-surefire-plugin</artifactId>
          <version>3.5.4</version>
          <configuration>
            <failIfNoSpecifiedTests>false</failIfNoSpecifiedTests>
          </configuration>
        </plugin>
        <plugin>
          <artifactId>maven-jar-plugin</artifactId>
          <version>3.4.2</version>
        </plugin>
        <plugin>
          <artifactId>maven-enforcer-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-dependency-plugin</artifactId>
          <version>3.8.1</version>
          <executions>
            <!-- tools/dist assembles the command from these lists. -->
            <execution>
              <id>list-jars</id>
              <phase>package</phase>
              <goals>
                <goal>build-classpath</goal>
              </goals>
              <configuration>
                <includeScope>runtime</includeScope>
                <outputFile>${project.build.directory}/runtime.classpath</outputFile>
              </configuration>
            </execution>
          </executions>
        </plugin>
        <plugin>
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <version>3.6.4</version>
        </plugin>
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.11.0</version>
          <configuration>
            <java>
              <includes>
                <include>src/**/*.java</include>
              </includes>
              <googleJavaFormat>
                <version>1.28.0</version>
              </googleJavaFormat>
            </java>
          </configuration>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>

  <profiles>
    <!-- The java that tests Hive 4.2. On an older JDK, give -Dnewer.java=PATH/bin/java, or those tests are skipped. -->
    <profile>
      <id>new-enough</id>
      <activation>
        <jdk>[21,)</jdk>
      </activation>
      <properties>
        <newer.java>${java.home}/bin/java</newer.java>
      </properties>
    </profile>
    <!-- The formatter check, Error Prone, NullAway and the check for duplicate classes. -Dquick leaves them out. -->
    <profile>
      <id>lint</id>
      <activation>
        <property>
          <name>!quick</name>
        </property>
      </activation>
      <properties>
        <maven.compiler.failOnWarning>true</maven.compiler.failOnWarning>
        <errorprone>-Xplugin:ErrorProne -XepDisableWarningsInGeneratedCode</errorprone>
      </properties>
      <build>
        <plugins>
          <!-- Which of two different classes with one name a user gets would depend on the order of their dependencies. -->
          <plugin>
            <artifactId>maven-enforcer-plugin</artifactId>
            <dependencies>
              <dependency>
                <groupId>org.codehaus.mojo</groupId>
                <artifactId>extra-enforcer-rules</artifactId>
                <version>1.10.0</version>
              </dependency>
            </dependencies>
            <executions>
              <execution>
                <id>duplicate-classes</id>
                <phase>package</phase>
                <goals>
                  <goal>enforce</goal>
                </goals>
                <configuration>
                  <rules>
                    <banDuplicateClasses>
                      <findAllDuplicates>true</findAllDuplicates>
                      <ignoreWhenIdentical>true</ignoreWhenIdentical>
                      <scopes>
                        <scope>compile</scope>
                        <scope>runtime</scope>
                      </scopes>
                      <ignoreClasses>
                        <!-- These hold no code. -->
                        <ignoreClass>*.package-info</ignoreClass>
                        <ignoreClass>org.jspecify.annotations.*</ignoreClass>
                        <!-- Tez has this in two of its own jars. -->
                        <ignoreClass>org.apache.tez.common.Preconditions</ignoreClass>
                      </ignoreClasses>
                      <dependencies>
                        <!-- Hive 3's DataNucleus needs this later JDO, and hive-exec holds an earlier one. -->
                        <dependency>
                          <artifactId>javax.jdo</artifactId>
                          <ignoreClasses><ignoreClass>javax.jdo.*</ignoreClass></ignoreClasses>
                        </dependency>
                        <!-- Hive 3's Avatica holds an SLF4J 1.7 too, and its plain jar needs a Protobuf that clashes with Hive's. -->
                        <dependency>
                          <artifactId>avatica</artifactId>
                          <ignoreClasses><ignoreClass>org.slf4j.*</ignoreClass></ignoreClasses>
                        </dependency>
                      </dependencies>
                    </banDuplicateClasses>
                  </rules>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>com.diffplug.spotless</groupId>
            <artifactId>spotless-maven-plugin</artifactId>
            <executions>
              <execution>
                <phase>validate</phase>
                <goals>
                  <goal>check</goal>
                </goals>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <configuration>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>-XDaddTypeAnnotationsToSymbol=true</arg>
                <arg>--should-stop=ifError=FLOW</arg>
              </compilerArgs>
              <annotationProcessorPaths>
                <path>
                  <groupId>com.google.errorprone</groupId>
                  <artifactId>error_prone_core</artifactId>
                  <version>2.42.0</version>
                </path>
                <path>
                  <groupId>com.uber.nullaway</groupId>
                  <artifactId>nullaway</artifactId>
                  <version>0.12.10</version>
                </path>
              </annotationProcessorPaths>
            </configuration>
            <executions>
              <execution>
                <id>default-compile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:ERROR -XepOpt:NullAway:AnnotatedPackages=dev.skep,com.klarna.hiverunner -XepOpt:NullAway:JSpecifyMode=true</arg>
                  </compilerArgs>
                </configuration>
              </execution>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <compilerArgs combine.children="append">
                    <arg>${errorprone} -Xep:NullAway:OFF</arg>
                  </compilerArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
