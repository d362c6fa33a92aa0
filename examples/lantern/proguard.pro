-injars target/lantern.jar
-outjars target/lantern-small.jar
-libraryjars <java.home>/jmods/java.base.jmod(!**.jar;!module-info.class)
-libraryjars <java.home>/jmods/java.desktop.jmod(!**.jar;!module-info.class)
-libraryjars <java.home>/jmods/java.logging.jmod(!**.jar;!module-info.class)
-libraryjars <java.home>/jmods/java.sql.jmod(!**.jar;!module-info.class)
-libraryjars <java.home>/jmods/java.xml.jmod(!**.jar;!module-info.class)
-libraryjars <java.home>/jmods/jdk.unsupported.jmod(!**.jar;!module-info.class)
-dontoptimize
-dontnote

-include jar:file:target/lantern.jar!/META-INF/proguard/keepsake.pro
-include jar:file:target/lantern.jar!/META-INF/proguard/keepsake-libgdx.pro

-keep class example.lantern.Main { public static void main(java.lang.String[]); }

# Saves hold the names of these classes and of their fields, and scripts call their methods.
-keep class example.lantern.world.** { *; }
