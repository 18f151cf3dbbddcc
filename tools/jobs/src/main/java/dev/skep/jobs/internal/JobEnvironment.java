package dev.skep.jobs.internal;

import dev.skep.internal.shell.Job;
import dev.skep.jobs.internal.client.Client;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;

/** The variables and the profiles that a job starts with. */
record JobEnvironment(Job job, JobFolder folder, Path cwd, ZoneId zone) {

  /** Jobs source these to find Hive. They get empty files, as the real ones start programs. */
  private static final List<String> PROFILES =
      List.of("/etc/profile", "/etc/bashrc", "/etc/bash.bashrc");

  private static final List<String> HOME_PROFILES = List.of(".bash_profile", ".bashrc", ".profile");

  /** The job gets none of this JVM's variables, so it runs alike on every machine. */
  Map<String, String> variables() throws IOException {
    Map<String, String> env = new HashMap<>();
    String home = folder.sharedFolder("home").toString();
    String temporary = folder.sharedFolder("tmp").toString();
    env.put("HOME", home);
    env.put("TMPDIR", temporary);
    env.put("USER", System.getProperty("user.name"));
    env.put("LANG", "C.UTF-8");
    env.put("TZ", posixName(zone));
    env.put("PWD", cwd.toString());
    env.put("PATH", folder.file("bin") + ":/usr/bin:/bin");
    // These empty files let "which" and "command -v" find what the supervisor will answer for.
    for (String name : Client.NAMES) {
      var unused = folder.write("bin/" + name, "").toFile().setExecutable(true);
    }
    for (String path : job.standIns().keySet()) {
      var unused = folder.write("bin/" + Programs.nameOf(path), "").toFile().setExecutable(true);
    }
    env.put("HIVE_HOME", folder.file("").toString());
    env.put("HADOOP_HOME", folder.file("").toString());
    job.env()
        .forEach(
            (name, value) ->
                env.put(
                    name,
                    value
                        .replaceFirst("^\\$HOME\\b", Matcher.quoteReplacement(home))
                        .replaceFirst("^\\$TMPDIR\\b", Matcher.quoteReplacement(temporary))));
    env.put("BASH_ENV", folder.resource("prelude.bash").toString());
    return env;
  }

  /** In TZ, the sign of a fixed offset is the opposite of Java's. */
  private static String posixName(ZoneId zone) {
    if (!(zone.normalized() instanceof ZoneOffset offset)) {
      return zone.getId();
    }
    int seconds = offset.getTotalSeconds();
    return seconds == 0
        ? "UTC0"
        : "<%s>%s".formatted(offset.getId().replace(":", ""), ZoneOffset.ofTotalSeconds(-seconds));
  }

  /** For each file that the job may source, the one that it reads instead. */
  Map<String, String> replacedFiles(Map<String, Path> standIns) throws IOException {
    Map<String, String> replaced = new HashMap<>();
    String empty = folder.write("empty", "").toString();
    PROFILES.forEach(profile -> replaced.put(profile, empty));
    for (String profile : HOME_PROFILES) {
      replaced.put(folder.sharedFolder("home").resolve(profile).toString(), empty);
    }
    standIns.forEach(
        (path, file) -> {
          if (path.contains("/")) {
            replaced.put(path, file.toString());
          }
        });
    return replaced;
  }
}
