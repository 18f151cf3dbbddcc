package dev.skep.internal.version;

import dev.skep.hadoop.internal.PrivateField;
import dev.skep.internal.sql.HiveLibrary;
import dev.skep.internal.sql.SqlNode;
import dev.skep.internal.version.patch.Patches;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.Context;
import org.apache.hadoop.hive.ql.parse.ASTNode;
import org.apache.hadoop.hive.ql.parse.ParseDriver;
import org.apache.hadoop.hive.ql.parse.ParseException;
import org.apache.hive.org.objenesis.ObjenesisStd;

/** Hive 3.1. */
public final class InstalledHive implements HiveLibrary {

  @Override
  public void prepare() {
    Patches.apply();
  }

  @Override
  public SqlNode parse(String sql, Configuration conf) throws ParseException {
    // The parser takes its settings from a context, whose constructor needs a session.
    Context context = new ObjenesisStd().newInstance(Context.class);
    new PrivateField<>(Context.class, "conf", Configuration.class).set(context, conf);
    ASTNode tree = new ParseDriver().parse(sql, context);
    return SqlNode.of(tree, context.getTokenRewriteStream());
  }
}
