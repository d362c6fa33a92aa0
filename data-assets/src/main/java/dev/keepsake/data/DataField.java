package dev.keepsake.data;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes a component of a record given to {@link DataAssets#register(String, Class)}. On an enum
 * constant, only the name counts.
 *
 * <pre>{@code
 * record EnemyStats(
 *     @DataField(defaultValue = "1", min = 0, max = 10, live = true) double speed,
 *     @DataField(name = "hit_points") int hitPoints,
 *     TableRef<LootEntry> loot) {}
 * }</pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface DataField {
  /**
   * The name in files and scripts. By default it is the Java name, in lower case for an enum
   * constant that is all capitals.
   */
  String name() default "";

  /**
   * The default as a file spells it, such as {@code 1.5}, {@code calm} or {@code [1, 2]}. For a
   * string it is the text itself, without quotes.
   */
  String defaultValue() default "";

  /** See {@link Field#min}. */
  double min() default Double.NEGATIVE_INFINITY;

  /** See {@link Field#max}. */
  double max() default Double.POSITIVE_INFINITY;

  /** Whether the field can be tuned in play. */
  boolean live() default false;
}
