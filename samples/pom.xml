<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.skep</groupId>
    <artifactId>skep-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>skep-samples</artifactId>
  <description>Tests as a user would write them. The examples in the docs come from here.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-core</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Only for tests written as YAML. -->
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <!-- Brings JUnit 4, and runs its tests in the same JVM as Jupiter's. -->
    <dependency>
      <groupId>org.junit.vintage</groupId>
      <artifactId>junit-vintage-engine</artifactId>
      <version>${junit.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <executions>
          <execution>
            <id>default-test</id>
            <configuration>
              <excludedGroups>beeline</excludedGroups>
            </configuration>
          </execution>
          <execution>
            <id>beeline</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <groups>beeline</groups>
              <systemPropertyVariables>
                <commandShellEmulator>BEELINE</commandShellEmulator>
                <hiveconf_hive.execution.engine>tez</hiveconf_hive.execution.engine>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
