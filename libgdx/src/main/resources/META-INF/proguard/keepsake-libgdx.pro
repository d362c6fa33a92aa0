# What Keepsake's libGDX module and libGDX's desktop backend need of ProGuard or R8.

# These are saved by the names of their fields, and scripts call their methods.
-keep class com.badlogic.gdx.math.Vector?,com.badlogic.gdx.math.GridPoint?,com.badlogic.gdx.math.Quaternion,
    com.badlogic.gdx.math.Rectangle,com.badlogic.gdx.math.Circle,com.badlogic.gdx.math.Ellipse,
    com.badlogic.gdx.graphics.Color { *; }
-keep class com.badlogic.gdx.utils.*Array,com.badlogic.gdx.utils.*Map,com.badlogic.gdx.utils.*Set,
    com.badlogic.gdx.utils.*Queue { public *; }
-keeppackagenames com.badlogic.**

# Native code finds these by name.
-keep class org.lwjgl.** { *; }
-keepclasseswithmembernames,includedescriptorclasses class com.badlogic.** { native <methods>; }

# LWJGL names annotations and bindings that a game need not carry.
-dontwarn org.lwjgl.**
