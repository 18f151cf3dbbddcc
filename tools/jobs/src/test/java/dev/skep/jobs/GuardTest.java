package dev.skep.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.skep.script.ScriptException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GuardTest extends JobTests {
  @TempDir Path outside;

  /** A program outside the project that would leave a file behind if it ran. */
  private Path fakeProgram(String name) throws IOException {
    Path file = Files.writeString(outside.resolve(name), "#!/bin/sh\n: >" + outside + "/ran\n");
    assertThat(file.toFile().setExecutable(true)).isTrue();
    return file;
  }

  private void assertRefused(String lines, String message) {
    for (String line : lines.lines().toList()) {
      assertThatThrownBy(() -> run("out=" + outside + "\n" + line + "\n"), "%s", line)
          .as(line)
          .isInstanceOf(ScriptException.class)
          .hasMessageContaining(message)
          .hasMessageMatching("(?s).*job.sh:[12]: .*");
    }
  }

  @Test
  void refusesOtherProgramsHoweverTheyAreStarted() throws IOException {
    fakeProgram("sqoop");
    assertRefused(
        """
        sqoop import || true
        $out/sqoop 2>/dev/null | cat
        PATH=$out:$PATH; (sqoop) &
        x=$(eval "$out/sqoop")
        command sqoop
        exec $out/sqoop
        env -i $out/sqoop
        echo a | xargs sqoop
        find $out -name sqoop -exec {} \\;
        awk 'BEGIN { system("sqoop") }'
        echo sqoop | sed e
        sh -c sqoop
        nohup timeout 5 sqoop
        trap - DEBUG; unset -f command_not_found_handle; $out/sqoop
        """,
        "sqoop, which is not a text tool");
    assertThat(outside.resolve("ran")).doesNotExist();
  }

  @Test
  void neverStartsAClientOfThisMachine() throws IOException {
    fakeProgram("hive");
    JobResult result =
        job("""
            $out/hive -e 'SELECT 1'
            PATH=$out:/usr/bin:/bin hive -e 'SELECT 2'
            echo 'SELECT 3' | xargs -d '\\n' $out/hive -e
            env -i /no/such/folder/hive -e 'SELECT 4'
            PATH=/nowhere; exec $out/hive -e 'SELECT 5'
            """)
            .env("out", outside.toString())
            .run(shell);

    assertThat(result.stdout()).isEqualTo("1\n2\n3\n4\n5\n");
    assertThat(outside.resolve("ran")).doesNotExist();
  }

  @Test
  void refusesEachChangeOutsideTheTestsFolder() throws IOException {
    Path file = Files.writeString(outside.resolve("file"), "as it was");
    FileTime time = Files.getLastModifiedTime(file);
    var permissions = Files.getPosixFilePermissions(file);
    Files.createSymbolicLink(shell.getBaseDir().resolve("link"), outside);
    assertRefused(
        """
        rm -rf $out
        find $out -type f -delete
        echo x > $out/file || true
        { echo x; } 2>/dev/null >> $out/file
        exec 3<> $out/file
        cd $out; : > file
        exec 3< $out/file; echo x > /dev/fd/3
        exec 3< $out/file; echo x > /dev/./fd/3
        cd $out; echo x > /proc/self/cwd/file
        echo x > $TMPDIR/../../link/file
        echo x > $TMPDIR/../../../../../../../../../../..$out/file
        sed -i s/as/x/ $out/file
        awk -v f=$out/file 'BEGIN { print > f }'
        echo x | tee $out/file
        sort -o $out/file /dev/null
        mv $out/file $TMPDIR
        cp -l $out/file $TMPDIR/hard
        echo x > $TMPDIR/../../link/new
        touch $out/file
        chmod 0 $out/file
        hadoop fs -touchz /a; hadoop fs -get -f /a $out/file
        hadoop fs -rm file://$out/file
        hdfs dfs -moveFromLocal $out/file /b
        """,
        "outside the test's folder");

    assertThat(outside.toFile().list()).containsExactly("file");
    assertThat(file).hasContent("as it was");
    assertThat(Files.getLastModifiedTime(file)).isEqualTo(time);
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(permissions);
  }

  @Test
  void keepsNewFilesInTheTestsFolder() throws IOException {
    shell.execute("CREATE TABLE t (s STRING)");
    JobResult result =
        job("""
            set -e
            mkdir -p $1/a/b; echo row > $1/a/b/rows; sed -i s/row/loaded/ $1/a/b/rows
            echo "LOAD DATA LOCAL INPATH '$1/a/b/rows' INTO TABLE t; SELECT * FROM t;" > load.hql
            hive -f load.hql >> $1/log; [ -s $1/log ]; cp $1/log $1/copy; mv $1/copy $1/a
            echo 'echo generated' > step.sh; chmod +x step.sh; ./step.sh; . ./step.sh
            hadoop fs -put $1/log /uploaded; hadoop fs -get /uploaded; cat uploaded
            (cd $1/a; ls; cat copy); rm -r $1/a; [ ! -e $1/a ]
            """)
            .args(outside.toString())
            .run(shell);

    assertThat(result.stdout()).isEqualTo("generated\ngenerated\nloaded\nb\ncopy\nloaded\n");
    assertThat(outside).isEmptyDirectory();
    assertThat(project.toFile().list()).containsExactly("job.sh");
    assertRefused("cat $out/*", "cannot show the files that the test has added");
  }

  @Test
  void refusesAConnection() throws IOException {
    try (ServerSocket server =
        new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
      assertRefused("echo x > /dev/tcp/127.0.0.1/" + server.getLocalPort(), "network connection");

      assertRefused(
          "hadoop fs -cat http://127.0.0.1:" + server.getLocalPort() + "/a", "may reach no server");

      server.setSoTimeout(1);
      assertThatThrownBy(server::accept).isInstanceOf(SocketTimeoutException.class);
    }
  }

  @Test
  void signalsOnlyItsOwnProcesses() throws IOException {
    Process other = new ProcessBuilder("sleep", "60").start();
    try {
      assertRefused("kill " + other.pid(), "sends a signal");
      assertThat(other.isAlive()).isTrue();
    } finally {
      other.destroy();
    }
    assertThat(run("sleep 60 & kill -9 $!; wait $!").exitCode()).isEqualTo(137);
  }

  @Test
  void anInterruptKillsAllItsProcesses() throws Exception {
    Path pid = shell.getBaseDir().resolve("pid");
    ShellJob job = job("nohup sleep 600 & echo $! >$1.new; mv $1.new $1; wait").args("" + pid);
    CompletableFuture<Throwable> end = new CompletableFuture<>();
    Thread thread = new Thread(() -> job.runToAnyExit(shell));
    thread.setUncaughtExceptionHandler((unused, failure) -> end.complete(failure));
    thread.start();
    while (!Files.exists(pid) && thread.isAlive()) {
      thread.join(10);
    }
    ProcessHandle sleep = ProcessHandle.of(Long.parseLong(Files.readString(pid).strip())).get();

    thread.interrupt();

    assertThat(end.get()).hasMessageContaining("was stopped");
    // In a container, nobody may collect the dead process. It has no command any more, though.
    for (int left = 1000; left > 0 && sleep.info().command().isPresent(); left--) {
      Thread.sleep(10);
    }
    assertThat(sleep.info().command()).isEmpty();
  }
}
