package dev.keepsake.spi;

import dev.keepsake.KeepsakeException;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder of the class path, as a path.
 *
 * @param archive the jar that was opened for it, if any
 */
record ClasspathFolder(Path path, @Nullable FileSystem archive) {

  static ClasspathFolder open(ClassLoader loader, String resource) {
    String name = resource.replaceAll("^/+|/+$", "");
    // A jar need not have entries for its folders, and another jar may have a folder of that name.
    URL main = loader.getResource(name + "/main.lua");
    URL url = main != null ? main : loader.getResource(name);
    if (url == null) {
      throw new KeepsakeException(
          "The class path has no \""
              + name
              + "\".\nPut the scripts in src/main/resources/"
              + name
              + ".");
    }
    try {
      FileSystem archive = null;
      Path path;
      if (url.openConnection() instanceof JarURLConnection jar) {
        archive = FileSystems.newFileSystem(Path.of(jar.getJarFileURL().toURI()));
        path = archive.getPath("/", jar.getEntryName());
      } else {
        path = Path.of(url.toURI());
      }
      return new ClasspathFolder(main == null ? path : path.resolve("..").normalize(), archive);
    } catch (ProviderNotFoundException e) {
      throw new KeepsakeException(
          "Cannot open the scripts at "
              + url
              + ": this Java runtime lacks the module jdk.zipfs, which reads jars."
              + "\nAdd jdk.zipfs to the --add-modules of jlink or jpackage.",
          e);
    } catch (IOException | URISyntaxException | RuntimeException e) {
      throw new KeepsakeException(
          "Cannot open the scripts at " + url + ": " + e + ".\nGive the builder a ScriptSource.",
          e);
    }
  }
}
