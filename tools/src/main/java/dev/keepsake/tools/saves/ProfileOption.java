package dev.keepsake.tools.saves;

import picocli.CommandLine.Option;

/** Lets a command work on the player's profile. */
final class ProfileOption {
  @Option(names = "--profile", description = "Use the store's profile in place of a save.")
  boolean given;
}
