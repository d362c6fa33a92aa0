package dev.keepsake.data.internal;

/** What a file is, by its extension. */
public enum FileKind {
  RECORD(".aedata", "data asset"),
  TABLE(".aetable", "data table"),
  OTHER("", "file");

  private final String extension;
  private final String noun;

  FileKind(String extension, String noun) {
    this.extension = extension;
    this.noun = noun;
  }

  static FileKind of(String file) {
    return endsWith(file, RECORD.extension)
        ? RECORD
        : endsWith(file, TABLE.extension) ? TABLE : OTHER;
  }

  static boolean endsWith(String file, String suffix) {
    return file.regionMatches(true, file.length() - suffix.length(), suffix, 0, suffix.length());
  }

  /** Returns what scripts call a file of this kind. */
  String nameOf(String file) {
    return file.substring(0, file.length() - extension.length());
  }

  String noun() {
    return noun;
  }
}
