package dev.skep.internal.version;

import dev.skep.internal.sql.HiveLibrary;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import dev.skep.script.Hint;
import java.util.Optional;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hadoop.hive.ql.parse.ParseResult;

/** Hive 4.0. */
public final class InstalledHive implements HiveLibrary {

  @Override
  public void prepare() {
    MetastoreWithoutJetty.applyIfNeeded();
  }

  @Override
  public SqlNode parse(String sql, Configuration conf) throws ParseException {
    ParseResult parsed = new ParseDriver().parse(sql, conf);
    return SqlNode.of(parsed.getTree(), parsed.getTokenRewriteStream());
  }

  @Override
  public Optional<Hint> explainChange(
      HiveStatement failed, Function<String, HiveStatement> classify) {
    return ChangesSinceHive3.explain(failed, classify);
  }
}
