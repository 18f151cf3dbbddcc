package dev.skep.jobs.internal.client;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.shell.Command;
import org.apache.hadoop.fs.shell.CommandFactory;
import org.apache.hadoop.fs.shell.FsCommand;

/** {@code hadoop fs} and {@code hdfs dfs}: Hadoop's own commands, on the sandbox's file systems. */
final class FsCommands implements Client {
  private static final Set<String> UPLOADS =
      Set.of("-put", "-copyFromLocal", "-moveFromLocal", "-appendToFile");
  private static final Set<String> DOWNLOADS = Set.of("-get", "-copyToLocal", "-getmerge");
  private static final Set<String> READS = Set.of("-ls", "-cat", "-text", "-test", "-du", "-stat");

  /** These print to this JVM's own standard output. */
  private static final Set<String> UNSUPPORTED = Set.of("-head", "-tail");

  private static final Pattern SCHEME = Pattern.compile("([A-Za-z][\\w+.-]*):/");

  private static final int BAD_USAGE = -1;

  private final Call call;
  private final PrintStream out;
  private final PrintStream err;
  private final Configuration conf;

  private final String name;
  private final List<String> args;

  FsCommands(Call call, Configuration sandbox, PrintStream out, PrintStream err) {
    this.call = call;
    this.out = out;
    this.err = err;

    List<String> words = new ArrayList<>(call.args());
    skip(words, "--config|--loglevel");
    String tool = words.isEmpty() ? "" : words.remove(0);
    if (!tool.equals("dfs") && !(tool.equals("fs") && call.name().equals("hadoop"))) {
      throw call.unsupported(tool);
    }
    // Settings for a cluster, such as a block size, mean nothing here and must not lead to one.
    skip(words, "-D|-conf");
    name = words.isEmpty() ? "" : words.remove(0);
    args = words;
    conf = new Configuration(sandbox);
    conf.set("fs.defaultFS", "hdfs:///");
  }

  private static void skip(List<String> words, String optionsWithValue) {
    while (words.size() > 1 && words.get(0).matches(optionsWithValue + "|-D.+")) {
      words.subList(0, words.get(0).matches(optionsWithValue) ? 2 : 1).clear();
    }
  }

  @Override
  public Optional<String> input() {
    return args.stream()
        .filter(arg -> UPLOADS.contains(name) && isStream(arg))
        .map(arg -> arg.equals("-") ? Call.STDIN : arg)
        .findFirst();
  }

  private static boolean isStream(String arg) {
    return arg.equals("-") || Call.isStream(arg);
  }

  @Override
  public int run() throws IOException {
    CommandFactory commands = new CommandFactory(conf);
    commands.registerCommands(FsCommand.class);
    Command command = commands.getInstance(name);
    if (command == null || UNSUPPORTED.contains(name)) {
      throw call.unsupported(call.args().get(0) + " " + name);
    }
    args.forEach(this::requireSandboxed);
    // Every cluster has these two folders.
    Files.createDirectories(call.files().overlay().resolve("tmp"));
    FileSystem hdfs = FileSystem.get(conf);
    hdfs.mkdirs(hdfs.getHomeDirectory());
    command.out = out;
    command.err = err;
    String[] resolved = withLocalPaths().toArray(String[]::new);
    try {
      return command.run(resolved);
    } catch (IllegalArgumentException e) {
      err.println(name + ": " + e.getMessage());
      return BAD_USAGE;
    }
  }

  /** Hadoop has file systems that the sandbox does not replace, such as http. */
  private void requireSandboxed(String arg) {
    Matcher uri = SCHEME.matcher(arg);
    if (uri.lookingAt() && !conf.get("fs." + uri.group(1) + ".impl", "").startsWith("dev.skep.")) {
      throw new JobRefusedException(
          arg + " is on a file system that the sandbox does not have",
          "A test may reach no server.");
    }
  }

  /** Hadoop would look for a relative local path in this JVM's folder, and not in the job's. */
  private List<String> withLocalPaths() throws IOException {
    List<String> words = new ArrayList<>(args);
    int first = 0;
    while (first < words.size() && words.get(first).matches("-.+")) {
      first += words.get(first).matches("-[tq]") && !READS.contains(name) ? 2 : 1;
    }
    if (DOWNLOADS.contains(name) && words.size() == first + 1) {
      words.add(".");
    }
    int last = words.size() - 1;
    for (int i = first; i <= last; i++) {
      String word = words.get(i);
      boolean isUploaded = UPLOADS.contains(name) && (i < last || i == first);
      if (isUploaded || (DOWNLOADS.contains(name) && i == last) || word.matches("(?is)file:.*")) {
        Path file =
            isStream(word) ? call.input() : call.cwd().resolve(word.replaceFirst("(?i)^file:", ""));
        boolean isOnlyRead = READS.contains(name) || (isUploaded && !name.equals("-moveFromLocal"));
        file = isOnlyRead ? call.files().toRead(file) : call.files().toWrite(file);
        words.set(i, isUploaded || DOWNLOADS.contains(name) ? file.toString() : "file:" + file);
      }
    }
    return words;
  }
}
