<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keepsake</groupId>
    <artifactId>keepsake-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lua-globals</artifactId>
  <name>Keepsake for Lua games</name>
  <description>The Keepsake class that a game embeds, and every Lua-facing function.</description>

  <properties>
    <module.name>dev.keepsake</module.name>
  </properties>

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
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>com.google.jimfs</groupId>
      <artifactId>jimfs</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <!-- SetUpTest starts a game with each of these ahead on the class path. -->
            <id>older-libraries</id>
            <phase>generate-test-resources</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <skip>${maven.test.skip}</skip>
              <outputDirectory>${project.build.directory}/older-libraries</outputDirectory>
              <artifactItems>
                <artifactItem>
                  <groupId>com.github.luben</groupId>
                  <artifactId>zstd-jni</artifactId>
                  <version>1.5.7-12</version>
                </artifactItem>
                <artifactItem>
                  <groupId>com.github.luben</groupId>
                  <artifactId>zstd-jni</artifactId>
                  <version>1.5.7-13</version>
                </artifactItem>
                <artifactItem>
                  <groupId>com.google.protobuf</groupId>
                  <artifactId>protobuf-java</artifactId>
                  <version>3.25.5</version>
                </artifactItem>
                <artifactItem>
                  <groupId>com.google.protobuf</groupId>
                  <artifactId>protobuf-java</artifactId>
                  <version>4.36.1</version>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
