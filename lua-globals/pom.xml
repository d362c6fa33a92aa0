<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keepsake</groupId>
    <artifactId>keepsake-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lua-globals</artifactId>
  <description>The Keepsake class that a game embeds, and every Lua-facing function.</description>

  <dependencies>
    <dependency>
      <groupId>dev.keepsake</groupId>
      <artifactId>persistence-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.keepsake</groupId>
      <artifactId>lua-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.keepsake</groupId>
      <artifactId>named-values</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.keepsake</groupId>
      <artifactId>data-assets</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>com.google.jimfs</groupId>
      <artifactId>jimfs</artifactId>
      <version>1.3.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
