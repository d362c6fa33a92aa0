package dev.keepsake.gdx.internal;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Circle;
import com.badlogic.gdx.math.Ellipse;
import com.badlogic.gdx.math.GridPoint2;
import com.badlogic.gdx.math.GridPoint3;
import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.math.Vector4;
import dev.keepsake.KeepsakeBuilder;
import dev.keepsake.Mapping;
import dev.keepsake.Savable;

/**
 * Makes libGDX's types savable. Their names in saves are spelt out, since an obfuscator may change
 * those of the classes, and start with {@code gdx.}, since a game may have a {@code Color} too.
 */
public record GdxTypes(KeepsakeBuilder builder) {
  public void register() {
    byFields("Vector2", Vector2.class);
    byFields("Vector3", Vector3.class);
    byFields("Vector4", Vector4.class);
    byFields("GridPoint2", GridPoint2.class);
    byFields("GridPoint3", GridPoint3.class);
    byFields("Quaternion", Quaternion.class);
    byFields("Rectangle", Rectangle.class);
    byFields("Circle", Circle.class);
    byFields("Ellipse", Ellipse.class);
    byFields("Color", Color.class);
    GdxArrays.addTo(this);
    GdxSetsAndQueues.addTo(this);
    GdxMaps.addTo(this);
  }

  private void byFields(String name, Class<?> type) {
    builder.savable(Savable.of(type).named("gdx." + name));
  }

  /** A class literal has no type arguments, so it is a {@code Class<? super T>}. */
  @SuppressWarnings("unchecked")
  <T> void mapped(String name, Class<? super T> type, Mapping<T> mapping) {
    builder.savable(Savable.of((Class<T>) type).named("gdx." + name).mappedBy(mapping));
  }
}
