package dev.skep.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class ShellJobTest extends JobTests {

  @Test
  void eachCallIsANewSessionOnTheSameTables() throws IOException {
    write("init.hql", "SET hivevar:fromInit=i;");
    write("show.hql", "SELECT '${a}', '${b}', '${hiveconf:c}', '${env:E}', '${fromInit}';");
    JobResult result =
        job("""
            set -e
            hive -e 'CREATE DATABASE d; USE d; CREATE TABLE t (n INT); SET x=1'
            hive -S -e 'SELECT current_database(); SET x; SHOW TABLES IN d'
            E=e hive -i init.hql --hivevar a='1 -- 2' -d b=$1 -hiveconf c=3 -f show.hql
            HOME=/h hive -e 'SELECT "${env:HOME}"'
            hive --database d -f <(echo 'SHOW TABLES')
            hive <<EOF
            !echo typed;
            SELECT '$USER_NAME';
            EOF
            echo 'SELECT current_database() AS db, "${v}" AS v;' |
              beeline -u 'jdbc:hive2://host:10000/d;ssl=true#v=url' -n me --outputformat=csv2
            """)
            .args("arg")
            .env("USER_NAME", "ann")
            .run(shell);

    assertThat(result.stdout())
        .isEqualTo(
            """
            default
            x is undefined
            t
            1 -- 2\targ\t3\te\ti
            /h
            t
            typed
            ann
            db,v
            d,url
            """);
  }

  @Test
  void aValueThatBeelineCannotUseIsNamedWithItsLine() {
    assertThatThrownBy(
            () -> run("\nbeeline --outputformat=dsv --delimiterForDSV=$UNSET -e 'SELECT 1'"))
        .hasMessageContaining("job.sh:2: beeline cannot use '' for delimiterForDSV");
    assertThatThrownBy(() -> run("beeline --headerInterval=often -e 'SELECT 1'"))
        .hasMessageContaining("job.sh:1: beeline cannot use 'often' for headerInterval");
  }

  @Test
  void theTestsVariablesDoNotHideAForgottenOption() throws IOException {
    write("day.hql", "SELECT '${day}';");

    assertThatThrownBy(() -> run("\nhive -f day.hql || true"))
        .hasMessageContaining("day.hql:1: The variable ${day} is not set")
        .hasMessageContaining("job.sh:2");
  }

  @Test
  void anErrorNamesTheLineAndShowsTheSql() throws IOException {
    ShellJob job =
        job(
            """
            set -e
            sql="
              SELECT amout
              FROM (SELECT $1 AS amount) t"
            hive -e "$sql"
            """);

    assertThatThrownBy(() -> job.args("5").run(shell))
        .hasMessageContaining("job.sh:3: Hive does not know column 'amout'")
        .hasMessageContaining("3 |   SELECT amout\n    |          ^")
        .hasMessageContaining("job.sh:5 gave hive this statement:")
        .hasMessageContaining("FROM (SELECT 5 AS amount) t")
        .hasMessageContaining("exited with 20.");
  }

  @Test
  void aJobThatNeverComesToHiveFails() {
    assertThatThrownBy(() -> job("echo nothing to do").run(shell))
        .hasMessageContainingAll("gave Hive no statement", "nothing to do");
  }

  @Test
  void refusesTypedSqlThatTheClientWouldNotRun() {
    assertThatThrownBy(() -> run("echo 'SELECT 1' | hive")).hasMessageContaining("no semicolon");
  }

  @Test
  void runsTheScriptsThatItSourcesOrCallsAndItsStandIns() throws IOException {
    write("lib.sh", "query() { \"$HIVE_HOME/bin/hive\" -S -e \"$1\"; }\n");
    write("step.sh", "#!/bin/sh -e\n. ./lib.sh\nquery \"SELECT $1\"\nfalse\necho not reached\n");
    JobResult result =
        job("""
            source /etc/profile && source ~/.bash_profile && source /opt/etl/env.sh
            ./step.sh 1; echo "exit $?"
            echo text | /usr/bin/mail -s $STAGE
            """)
            .standIn("mail", "echo \"$@\" $(cat)")
            .standIn("/opt/etl/env.sh", "STAGE=test")
            .run(shell);

    assertThat(result).isEqualTo(new JobResult(0, "1\nexit 1\n-s test text\n", ""));
  }

  @Test
  void leavesBashAsItIs() throws IOException {
    JobResult result =
        run(
            """
            set -u
            echo first > /dev/stderr; echo second > /dev/stderr
            false | true; echo ${PIPESTATUS[@]}
            [[ ab =~ a(.) ]]; echo ${BASH_REMATCH[1]}
            : last; echo $_
            file=$(mktemp); mkdir -p $TMPDIR/a/b; rm -f /no/such/file
            echo a > $file; sed -i s/a/å/ $file; egrep -c . $file; cat $file
            set -x
            exit 7
            """);

    assertThat(result)
        .isEqualTo(new JobResult(7, "1 0\nb\nlast\n1\nå\n", "first\nsecond\n+ exit 7\n"));
  }

  @Test
  void dateFollowsTheFrozenClock() throws IOException {
    JobResult result =
        run(
            """
            date '+%F %T'
            /bin/date -u '+%F %T'
            date -d '-1 day' +%F
            date +%F --date='2 months ago'
            date -d 'last monday' +%F
            date -d 10:30 '+%F %R'
            date -d '2020-02-28 +1 day' +%F
            date -d 9999-12-31 +%F
            date -d nonsense 2>/dev/null || echo refused
            hive -e 'SELECT unix_timestamp(current_timestamp) - '$(date +%s)
            """);

    assertThat(result.stdout())
        .isEqualTo(
            """
            2024-03-02 01:00:00
            2024-03-01 16:00:00
            2024-03-01
            2024-01-02
            2024-02-26
            2024-03-02 10:30
            2020-02-29
            9999-12-31
            refused
            0
            """);
  }

  @Test
  void fileCommandsActOnTheSandbox() throws IOException {
    write("a.txt", "a\n");
    shell.execute("CREATE EXTERNAL TABLE t (s STRING) LOCATION '/data/t'");
    JobResult result =
        job("""
            #!/bin/bash -e
            hadoop fs -test -e /data/t/a.txt || echo missing
            hadoop fs -D dfs.replication=1 -put a.txt /data/t
            echo b | hdfs dfs -put - hdfs:///data/t/b.txt
            hive -e 'SELECT * FROM t' | sort
            cd $TMPDIR; hadoop fs -getmerge /data/t all; wc -l < all
            hadoop fs -get /data/t/b.txt; cat b.txt
            hadoop fs -rm -r -skipTrash '/data/t/a*' > /dev/null
            hadoop fs -ls -C /data/t; hadoop fs -cat '/data/t/*'
            hadoop fs -mkdir relative /tmp/new
            hadoop fs -ls /etc
            """)
            .runToAnyExit(shell);

    assertThat(result.stdout())
        .as(result.stderr())
        .isEqualTo("missing\na\nb\n2\nb\n/data/t/b.txt\nb\n");
    assertThat(result.stderr()).endsWith("ls: `/etc': No such file or directory\n");
    assertThat(result.exitCode()).isEqualTo(1);
  }
}
