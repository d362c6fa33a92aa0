package dev.keepsake.data.internal;

import static java.util.Objects.requireNonNull;

import dev.keepsake.data.DataException;
import dev.keepsake.data.DataType;
import dev.keepsake.data.Problem;
import dev.keepsake.data.internal.syntax.AssetLiterals;
import dev.keepsake.data.internal.syntax.Document;
import dev.keepsake.data.internal.syntax.Limits;
import dev.keepsake.data.internal.syntax.Node;
import dev.keepsake.data.internal.syntax.ProblemSink;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One reading of a folder with one set of types. A file gets its type when it is first needed,
 * since scripts read assets while they are still declaring types.
 */
final class FolderReading {
  final Folder folder;
  final Types types = new Types();

  private final Map<AssetFile, Contents> bound = new HashMap<>();

  FolderReading(Folder folder) {
    this.folder = folder;
  }

  /** Returns what a record or table holds, or throws with what keeps it from being read. */
  Contents contents(AssetFile asset) {
    List<Problem> blocking = blocking(asset);
    if (!blocking.isEmpty()) {
      blocking.addAll(syntaxErrorsOfBases(asset));
      throw new DataException("Cannot read " + asset.file + ":", blocking);
    }
    return requireNonNull(bind(asset));
  }

  @Nullable AssetFile base(AssetFile asset) {
    Node.Link link = asset.source.base();
    return link == null ? null : folder.byId(link.id());
  }

  void update(AssetFile asset, Source source) {
    asset.source = source;
    bound.remove(asset);
  }

  List<Problem> problems() {
    List<Problem> problems = new ArrayList<>(folder.problems);
    for (AssetFile asset : folder.files()) {
      problems.addAll(problems(asset));
    }
    problems.sort(Problems.BY_PLACE);
    return List.copyOf(problems);
  }

  List<Problem> problems(AssetFile asset) {
    List<Problem> problems = blocking(asset);
    Contents contents = bind(asset);
    if (contents != null) {
      problems.addAll(contents.problems());
      for (Node.Link link : contents.links()) {
        if (folder.byId(link.id()) == null) {
          problems.add(Problems.at(asset.file, link.at(), Folder.missingId(link.id()), false));
        }
      }
    }
    return problems;
  }

  private @Nullable Contents bind(AssetFile asset) {
    Document document = asset.source.document();
    DataType type = typeOf(asset);
    return document == null || type == null
        ? null
        : bound.computeIfAbsent(asset, unused -> Contents.bind(asset.file, document, type));
  }

  private @Nullable DataType typeOf(AssetFile asset) {
    Document document = asset.source.document();
    return document == null ? null : types.find(document.type().text());
  }

  private List<Problem> blocking(AssetFile asset) {
    List<Problem> problems = new ArrayList<>(asset.source.problems());
    Document document = asset.source.document();
    if (document != null) {
      ProblemSink report = Problems.into(problems, asset.file, true);
      if (typeOf(asset) == null) {
        report.problem(document.type().at(), types.unknown(document.type().text()));
      }
      Node.Link link = document.base();
      String fault = link == null ? null : baseFault(asset);
      if (link != null && fault != null) {
        report.problem(link.at(), "broken base: " + fault);
      }
    }
    return problems;
  }

  /**
   * The syntax errors of a record's bases. They go into the error for reading the record, since a
   * script stops there, before all problems are listed.
   */
  private List<Problem> syntaxErrorsOfBases(AssetFile asset) {
    Set<AssetFile> seen = new HashSet<>(Set.of(asset));
    List<Problem> problems = new ArrayList<>();
    AssetFile base = base(asset);
    while (base != null && seen.size() <= Limits.BASES && seen.add(base)) {
      problems.addAll(base.source.problems());
      base = base(base);
    }
    return problems;
  }

  /** Walks the whole chain for each asset, so the answer never depends on what was read before. */
  private @Nullable String baseFault(AssetFile asset) {
    List<AssetFile> chain = new ArrayList<>(List.of(asset));
    DataType type = typeOf(asset);
    AssetFile current = asset;
    for (Node.Link link = asset.source.base(); link != null; link = current.source.base()) {
      AssetFile base = folder.byId(link.id());
      if (base == null) {
        String holder = current == asset ? "" : ", which " + current.file + " has as its base";
        return "no file has the id " + AssetLiterals.excerpt(link.id()) + holder;
      }
      boolean cycle = chain.contains(base);
      chain.add(base);
      if (cycle) {
        return chain.stream()
            .map(step -> step.name)
            .collect(Collectors.joining(" -> ", "the chain is a cycle: ", ""));
      }
      if (chain.size() - 1 > Limits.BASES) {
        return "the chain has more than " + Limits.BASES + " bases";
      }
      if (base.kind != FileKind.RECORD) {
        return base.file + " is not an .aedata file";
      }
      Document document = base.source.document();
      if (document == null || !base.source.problems().isEmpty()) {
        return base.file + " does not parse";
      }
      if (type != null && typeOf(base) != type) {
        return "%s has the type %s, not %s"
            .formatted(base.file, AssetLiterals.excerpt(document.type().text()), type.name());
      }
      current = base;
    }
    return null;
  }
}
