package dev.keepsake.tools.saves;

import picocli.CommandLine.Option;

/** Lets a command read one of a slot's earlier saves. */
final class GenerationOption {
  @Option(
      names = "--generation",
      paramLabel = "N",
      description = "Read this generation of the slot, as 'keepsake history' numbers them.")
  int number;
}
