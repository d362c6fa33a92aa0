package dev.keepsake.files;

import static dev.keepsake.files.WatchedFileSystem.unwrap;

import com.google.common.jimfs.Jimfs;
import dev.keepsake.files.SimulatedDisk.Operation;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.DosFileAttributeView;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells a {@link SimulatedDisk} of each operation, then passes it on. */
final class WatchedProvider extends FileSystemProvider {
  private record Entries(List<Path> paths) implements DirectoryStream<Path> {
    @Override
    public Iterator<Path> iterator() {
      return paths.iterator();
    }

    @Override
    public void close() {}
  }

  private final SimulatedDisk disk;
  private final WatchedFileSystem system;
  private final FileSystemProvider real;

  /** Stands in for the contents of a folder, which Jimfs does not open. */
  private final Path emptyFile = Jimfs.newFileSystem().getPath("empty");

  WatchedProvider(SimulatedDisk disk, WatchedFileSystem system, FileSystemProvider real) {
    this.disk = disk;
    this.system = system;
    this.real = real;
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    if (Files.isDirectory(path)) {
      return new WatchedChannel(
          disk,
          path,
          FileChannel.open(emptyFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE));
    }
    disk.watcher.before(
        options.contains(StandardOpenOption.WRITE) ? Operation.OPEN : Operation.READ, path);
    return new WatchedChannel(disk, path, real.newFileChannel(unwrap(path), options, attributes));
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    List<Path> paths = new ArrayList<>();
    try (DirectoryStream<Path> entries =
        real.newDirectoryStream(unwrap(folder), path -> filter.accept(system.wrap(path)))) {
      entries.forEach(path -> paths.add(system.wrap(path)));
    }
    return new Entries(paths);
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... options) throws IOException {
    A attributes = real.readAttributes(unwrap(path), type, options);
    if (!disk.placeholders || !attributes.isRegularFile()) {
      return attributes;
    }
    return type.cast(
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) ->
                switch (method.getName()) {
                  case "isRegularFile" -> false;
                  case "isOther" -> true;
                  default -> method.invoke(attributes, arguments);
                }));
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... options)
      throws IOException {
    return real.readAttributes(unwrap(path), names, options);
  }

  @Override
  public void delete(Path path) throws IOException {
    disk.watcher.before(Operation.DELETE, path);
    DosFileAttributeView dos =
        getFileAttributeView(path, DosFileAttributeView.class, LinkOption.NOFOLLOW_LINKS);
    if (dos != null && dos.readAttributes().isReadOnly()) {
      throw new AccessDeniedException(path.toString());
    }
    real.delete(unwrap(path));
  }

  @Override
  public void move(Path from, Path to, CopyOption... options) throws IOException {
    disk.watcher.before(Operation.RENAME_FROM, from);
    disk.watcher.before(Operation.RENAME_TO, to);
    real.move(unwrap(from), unwrap(to), options);
  }

  @Override
  public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
    disk.watcher.before(Operation.CREATE_FOLDER, folder);
    real.createDirectory(unwrap(folder), attributes);
  }

  @Override
  public void createLink(Path link, Path existing) throws IOException {
    disk.watcher.before(Operation.LINK, link);
    real.createLink(unwrap(link), unwrap(existing));
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
      throws IOException {
    return newFileChannel(path, options, attributes);
  }

  @Override
  public boolean isSameFile(Path first, Path second) throws IOException {
    return real.isSameFile(unwrap(first), unwrap(second));
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    real.checkAccess(unwrap(path), modes);
  }

  @Override
  public <V extends FileAttributeView> V getFileAttributeView(
      Path path, Class<V> type, LinkOption... options) {
    return real.getFileAttributeView(unwrap(path), type, options);
  }

  @Override
  public void setAttribute(Path path, String name, Object value, LinkOption... options)
      throws IOException {
    real.setAttribute(unwrap(path), name, value, options);
  }

  @Override
  public String getScheme() {
    return "watched";
  }

  @Override
  public void copy(Path from, Path to, CopyOption... options) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean isHidden(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileStore getFileStore(Path path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
    throw new UnsupportedOperationException();
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Path getPath(URI uri) {
    throw new UnsupportedOperationException();
  }
}
