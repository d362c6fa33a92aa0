package dev.keepsake.data.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.keepsake.data.DataException;
import dev.keepsake.data.FieldType;
import dev.keepsake.data.Problem;
import dev.keepsake.data.TableRef;
import dev.keepsake.data.internal.syntax.Document;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Connects one table, its folder and its CSV file. */
public final class TableCsv {
  private final AssetIdentity handle;
  private final AssetLibrary library;
  private final Folder folder;
  private final AssetFile asset;
  private final FieldType.StructOf type;
  private final List<Document.Row> rows;
  private final String csvFile;

  public TableCsv(AssetIdentity handle) {
    this.handle = handle;
    this.library = handle.library();
    this.folder = library.folder();
    this.asset = handle.asset();
    this.type = handle.contents().type().struct();
    this.rows = requireNonNull(asset.source.document()).rows();
    this.csvFile = asset.name + ".csv";
  }

  public byte[] export() {
    return CsvExport.write(type, rows);
  }

  public Path exportFile() {
    folder.write(Map.of(csvFile, export()));
    return folder.target(csvFile);
  }

  public TableRef.Imported importFile() {
    return importBytes(csvFile, folder.read(csvFile));
  }

  public TableRef.Imported importFile(Charset encoding) {
    try {
      String text = encoding.newDecoder().decode(ByteBuffer.wrap(folder.read(csvFile))).toString();
      return importBytes(csvFile, text.getBytes(UTF_8));
    } catch (CharacterCodingException e) {
      throw Refusals.invalid(
          "Cannot import %s: it is not %s text.\nName the encoding that it was saved in."
              .formatted(csvFile, encoding));
    }
  }

  public TableRef.Imported importBytes(String name, byte[] csv) {
    Commit commit = new Commit(library);
    TableRef.Imported done = stage(name, csv, commit).rows();
    library.changed(commit.write());
    return done;
  }

  public TableRef.Preview preview(String name, byte[] csv) {
    return stage(name, csv, new Commit(library));
  }

  private TableRef.Preview stage(String name, byte[] csv, Commit commit) {
    library.play().requireEditable(asset);
    try {
      Disk.checkSize(csv.length);
    } catch (IOException e) {
      throw Refusals.io("read " + name, e);
    }
    commit.requireUnchanged(asset, asset.source.revision());
    List<Problem> problems = new ArrayList<>();
    CsvImport csvImport =
        new CsvImport(type, rows, commit::resolve, Problems.into(problems, name, false));
    List<Document.Row> imported = csvImport.read(csv);
    if (!problems.isEmpty()) {
      problems.sort(Problems.BY_PLACE);
      throw new DataException(
          "Cannot import " + name + ", so " + handle.file() + " is unchanged:", problems);
    }
    commit.table(asset, imported);
    return csvImport.summary(imported);
  }
}
