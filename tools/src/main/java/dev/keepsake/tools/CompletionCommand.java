package dev.keepsake.tools;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "completion",
    description = "Prints a script that completes commands and options in Bash or Zsh.",
    footerHeading = "%nExample:%n",
    footer = "  source <(keepsake completion)")
final class CompletionCommand implements Runnable {
  @Spec
  @SuppressWarnings("NullAway.Init") // Picocli sets it.
  private CommandSpec spec;

  @Override
  public void run() {
    spec.commandLine().getOut().print(AutoComplete.bash("keepsake", spec.root().commandLine()));
  }
}
