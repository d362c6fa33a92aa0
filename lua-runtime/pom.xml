<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.keepsake</groupId>
    <artifactId>keepsake-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>lua-runtime</artifactId>
  <name>Keepsake Lua runtime</name>
  <description>LuaJ with the table that saving needs, and with the behaviour of Lua 5.2.</description>

  <licenses>
    <license>
      <name>MIT</name>
      <url>https://opensource.org/license/mit</url>
      <comments>The jar includes classes of LuaJ, whose own MIT licence is its META-INF/LICENSE-luaj.txt.</comments>
    </license>
  </licenses>

  <properties>
    <module.name>dev.keepsake.runtime</module.name>
  </properties>

  <dependencies>
    <!-- Unpacked into this jar below, and kept from consumers. -->
    <dependency>
      <groupId>org.luaj</groupId>
      <artifactId>luaj-jse</artifactId>
      <version>${luaj.version}</version>
      <scope>provided</scope>
      <optional>true</optional>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>generate-resources</phase>
            <goals>
              <goal>unpack</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.luaj</groupId>
                  <artifactId>luaj-jse</artifactId>
                  <version>${luaj.version}</version>
                  <!-- Every time, so that a change to the list below needs no clean. -->
                  <overWrite>true</overWrite>
                </artifactItem>
              </artifactItems>
              <outputDirectory>${project.build.outputDirectory}</outputDirectory>
              <includes>org/**,META-INF/services/**</includes>
              <excludes>**/LuaTable*,**/WeakTable*,**/vm2/*Metatable.class,**/LuaClosure*,**/LuaDouble*,**/LuaError*,**/LuaThread*,**/LuaString*,**/LuaUserdata*,**/UpValue.class</excludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
