# What Keepsake and its libraries need of ProGuard or R8. A game adds rules for its own classes:
# those that it saves, its data types' records, and what its scripts reach.

# Savable classes and data types are read through these.
-keepattributes Signature,*Annotation*,Record,MethodParameters,InnerClasses,EnclosingMethod
-keepclassmembers enum * { public static **[] values(); public static ** valueOf(java.lang.String); }
-keep @interface dev.keepsake.** { *; }

# An error of ours is shown without its class's name.
-keepnames class dev.keepsake.** extends java.lang.Throwable

# Classes that keep their names cannot move, and need their neighbours' package-private members.
-keeppackagenames dev.keepsake,dev.keepsake.**,org.luaj.**,com.fasterxml.jackson.**

# LuaJ makes its library functions by reflection.
-keepclassmembers class * extends org.luaj.vm2.lib.LibFunction { <init>(); }

# Native code and generated messages find their members by name.
-keep class com.github.luben.zstd.** { *; }
-keep class * extends com.google.protobuf.GeneratedMessage { *; }
-keep class * extends com.google.protobuf.GeneratedMessage$Builder { *; }
-keep class com.google.protobuf.** { *; }
-keep class com.fasterxml.jackson.annotation.** { *; }
-keep class com.fasterxml.jackson.databind.ext.** { *; }
-keepclassmembers enum com.fasterxml.jackson.** { *; }

# These name libraries that a game need not carry.
-dontwarn com.github.luben.zstd.**
-dontwarn dev.keepsake.persistence.internal.catalog.**,dev.keepsake.persistence.internal.postgres.**
-dontwarn org.luaj.vm2.luajc.**,org.luaj.vm2.script.**

# ProGuard does not know that the methods of these take any arguments.
-dontwarn java.lang.invoke.MethodHandle,java.lang.invoke.VarHandle
