<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keepsake</groupId>
    <artifactId>keepsake-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>libgdx</artifactId>
  <name>Keepsake for libGDX</name>
  <description>Joins Keepsake to a libGDX game's files, frames, lifecycle and types.</description>

  <properties>
    <module.name>dev.keepsake.gdx</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.keepsake</groupId>
      <artifactId>lua-globals</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- The game chooses the version, which must be that of its backend. -->
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx</artifactId>
      <version>${gdx.version}</version>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-backend-headless</artifactId>
      <version>${gdx.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.badlogicgames.gdx</groupId>
      <artifactId>gdx-platform</artifactId>
      <version>${gdx.version}</version>
      <classifier>natives-desktop</classifier>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
