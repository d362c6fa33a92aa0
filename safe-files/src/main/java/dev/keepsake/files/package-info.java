/**
 * Replaces and deletes files so that no crash leaves half of one, and finds the user's folders. A
 * game is most likely to want {@link dev.keepsake.files.UserFolders#data}.
 */
@NullMarked
package dev.keepsake.files;

import org.jspecify.annotations.NullMarked;
