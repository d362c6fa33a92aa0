<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of JUnit, Jackson and protobuf would become the game's. -->
  <groupId>dev.keepsake</groupId>
  <artifactId>keepsake-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>

  <name>Keepsake BOM</name>
  <description>Gives all of Keepsake's modules one version in a game's build.</description>
  <licenses>
    <license>
      <name>MIT</name>
      <url>https://opensource.org/license/mit</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.keepsake</groupId>
        <artifactId>safe-files</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.keepsake</groupId>
        <artifactId>catalog-cache</artifactId>
        <version>${project.version}</version>
        <type>pom</type>
      </dependency>
      <dependency>
        <groupId>dev.keepsake</groupId>
        <artifactId>savegame-format</artifactId>
        <version>${project.version}</version>
      </dependency>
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
        <groupId>dev.keepsake</groupId>
        <artifactId>lua-globals</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.keepsake</groupId>
        <artifactId>libgdx</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.keepsake</groupId>
        <artifactId>migration-tests</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.keepsake</groupId>
        <artifactId>tools</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.1.4</version>
        </plugin>
        <!-- `mvn spotless:apply` looks for this in every module. -->
        <plugin>
          <groupId>com.diffplug.spotless</groupId>
          <artifactId>spotless-maven-plugin</artifactId>
          <version>3.0.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
