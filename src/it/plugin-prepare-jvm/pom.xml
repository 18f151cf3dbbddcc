<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.skep.it</groupId>
  <artifactId>plugin-prepare-jvm-consumer</artifactId>
  <version>1</version>
  <description>Java tests in a JVM that the plugin has prepared, beside the project's own flags.</description>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <!-- With these, Java 17 and Java 25 refuse to start if they cannot use the archive. -->
    <require.archive>-XX:-PrintWarnings -XX:+IgnoreUnrecognizedVMOptions -XX:+RequireSharedSpaces -XX:AOTMode=on</require.archive>
    <argLine>${require.archive} -Down.flag=kept --add-opens java.base/java.text=ALL-UNNAMED</argLine>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-core</artifactId>
      <version>@project.version@</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter</artifactId>
      <version>6.1.3</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.14.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.4</version>
      </plugin>
      <plugin>
        <groupId>dev.skep</groupId>
        <artifactId>skep-maven-plugin</artifactId>
        <version>@project.version@</version>
        <configuration>
          <cache>target/cache</cache>
        </configuration>
        <executions>
          <execution>
            <goals>
              <goal>prepare-jvm</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
