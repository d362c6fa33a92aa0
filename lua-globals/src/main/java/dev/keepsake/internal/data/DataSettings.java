package dev.keepsake.internal.data;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a builder has gathered about data assets.
 *
 * @param folder null for the folder of the scripts
 * @param records the Java types, by the name that files give
 */
public record DataSettings(@Nullable Path folder, Map<String, Class<? extends Record>> records) {}
