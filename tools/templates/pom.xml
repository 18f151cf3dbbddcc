<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.skep</groupId>
    <artifactId>skep-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../..</relativePath>
  </parent>

  <artifactId>skep-templates</artifactId>
  <description>Renders scripts that are Jinja templates, as Airflow does.</description>

  <dependencies>
    <dependency>
      <groupId>dev.skep</groupId>
      <artifactId>skep-shell</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
