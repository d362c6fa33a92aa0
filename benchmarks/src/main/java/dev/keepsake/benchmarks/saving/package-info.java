/**
 * Saving and loading whole worlds, beside Kryo on stock LuaJ and the string buffer of LuaJIT. Each
 * contender must give its world back equal before it is timed.
 */
@NullMarked
package dev.keepsake.benchmarks.saving;

import org.jspecify.annotations.NullMarked;
