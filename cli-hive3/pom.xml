<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.skep</groupId>
    <artifactId>skep-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>skep-cli-hive3</artifactId>
  <description>Hive tests written as YAML, on Hive 3.1.</description>

  <dependencies>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-cli</artifactId>
      <version>${project.version}</version>
      <exclusions><exclusion><groupId>dev.skep</groupId><artifactId>skep-core</artifactId></exclusion></exclusions>
    </dependency>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-hive3</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <!-- A module can resolve only one Hive. So cli sets its jars aside, and this module, which is built after it,
       puts the two sets together as the command's archive, and tests that. -->
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <id>launcher</id>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <classifier>launcher</classifier>
              <archive>
                <manifest>
                  <mainClass>dev.skep.cli.Skep</mainClass>
                  <addClasspath>true</addClasspath>
                  <useUniqueVersions>false</useUniqueVersions>
                </manifest>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- cli/target/skep.zip, and the same files in cli/target/skep, which bin/skep runs in a checkout. -->
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <version>3.7.1</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <descriptors>
                <descriptor>src/assembly/skep.xml</descriptor>
              </descriptors>
              <outputDirectory>${project.basedir}/../cli/target</outputDirectory>
              <finalName>skep</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <recompressZippedFiles>false</recompressZippedFiles>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <version>3.5.4</version>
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
</project>
