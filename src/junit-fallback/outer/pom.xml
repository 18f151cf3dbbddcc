<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.skep</groupId>
    <artifactId>skep-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../..</relativePath>
  </parent>

  <artifactId>skep-junit-fallback</artifactId>
  <packaging>pom</packaging>
  <description>The JUnit Platform for a project that has skep-cli and no JUnit of its own.</description>

  <!-- Maven takes the version that is nearest to the project, and junit-jupiter brings the platform at depth 3.
       This POM and the inner one put Skep's at depth 4, so that the project's own wins in any order. -->
  <dependencies>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-junit-fallback-inner</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
    </dependency>
  </dependencies>
</project>
