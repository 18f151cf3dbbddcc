package dev.skep.jobs.internal.client;

import dev.skep.script.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A job's call of a client.
 *
 * @param place the line of the shell script
 * @param folder holds the files for the streams of this call
 */
public record Call(
    String name,
    List<String> args,
    Map<String, String> env,
    Path cwd,
    Place place,
    Path folder,
    LocalFiles files) {

  static final String STDIN = "/dev/stdin";

  /** Whether a path names one of the calling process's streams, as {@code <(...)} does. */
  static boolean isStream(String path) {
    return path.matches("/dev/stdin|(/dev|/proc/self)/fd/\\d+");
  }

  /** The file that will hold what {@link Client#input} asks for. */
  Path input() {
    return folder.resolve("input");
  }

  JobRefusedException unsupported(String what) {
    return new JobRefusedException(
        "Skep does not run '%s %s'".formatted(name, what),
        "If the test can do without it, give the job a stand-in for " + name + ".");
  }
}
