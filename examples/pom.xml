<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keepsake</groupId>
    <artifactId>keepsake-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>examples</artifactId>
  <description>Holds the embedding example and the docs to the project's checks. Not published.</description>

  <properties>
    <unpublished>true</unpublished>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.keepsake</groupId>
      <artifactId>lua-globals</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.keepsake</groupId>
      <artifactId>tools</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.keepsake</groupId>
      <artifactId>libgdx</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <!-- The example has its own pom, with no parent, so that it can be copied. -->
    <sourceDirectory>embedding/src/main/java</sourceDirectory>
    <resources>
      <resource>
        <directory>embedding/src/main/resources</directory>
      </resource>
    </resources>
  </build>
</project>
