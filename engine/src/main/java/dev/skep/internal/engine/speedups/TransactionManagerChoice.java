package dev.skep.internal.engine.speedups;

import dev.skep.internal.engine.conf.SessionConf;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.conf.HiveConf.ConfVars;
import org.apache.hadoop.hive.metastore.conf.MetastoreConf;

/**
 * Moves a session from Hive's default transaction manager to the transactional one, before anything
 * could tell them apart.
 *
 * <p>The transactional manager opens, locks and commits in the metastore for every statement. That
 * doubles the time of a small test, and changes nothing while no table is transactional. A manager
 * that the user chose is left alone.
 */
public final class TransactionManagerChoice {
  private static final String TRANSACTIONAL = "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager";

  /** Errs on the safe side: such a word in a name or a string only costs time. */
  private static final Pattern MAY_NEED_TRANSACTIONS =
      Pattern.compile(
          "(?i)\\b(transaction(s|al)?|managed|materialized|(un)?locks?|compact(ions?)?|import|repl|update|delete"
              + "|merge|commit|rollback|autocommit|defaultTableType)\\b");

  private TransactionManagerChoice() {}

  /** Whether the statement, with its variables replaced, may behave otherwise with transactions. */
  public static boolean mayNeedTransactions(String statement) {
    return MAY_NEED_TRANSACTIONS.matcher(statement).find();
  }

  /** Sets the manager. It refuses to start without concurrency, which many suites turn off. */
  public static void apply(HiveConf conf, boolean needed) {
    if (SessionConf.chosenByUser(conf, ConfVars.HIVE_TXN_MANAGER.varname)) {
      return;
    }
    boolean transactional =
        (needed || createsTransactionalTables(conf))
            && conf.getBoolVar(ConfVars.HIVE_SUPPORT_CONCURRENCY);
    conf.set(
        ConfVars.HIVE_TXN_MANAGER.varname,
        transactional ? TRANSACTIONAL : ConfVars.HIVE_TXN_MANAGER.defaultStrVal,
        SessionConf.SOURCE);
  }

  private static boolean createsTransactionalTables(HiveConf conf) {
    return MetastoreConf.getBoolVar(conf, MetastoreConf.ConfVars.CREATE_TABLES_AS_ACID)
        || conf.getBoolean("hive.create.as.acid", false)
        || conf.getBoolVar(ConfVars.HIVE_CREATE_TABLES_AS_INSERT_ONLY)
        || conf.getBoolean("hive.strict.managed.tables", false);
  }
}
