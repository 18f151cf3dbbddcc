package dev.skep.internal.engine.speedups;

import dev.skep.internal.engine.conf.SessionConf;
import dev.skep.internal.settings.Speedup;
import dev.skep.internal.sql.HiveStatement;
import dev.skep.internal.sql.SqlNode;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.hive.conf.HiveConf;

/**
 * Moves a session from Hive's default transaction manager to the transactional one, before anything
 * could tell them apart. It never moves back.
 *
 * <p>The transactional manager opens, locks and commits in the metastore for every statement. That
 * doubles the time of a small test, and changes nothing while no table is transactional. A manager
 * that the user chose is left alone.
 */
public final class TransactionManagerChoice {
  private static final String MANAGER = "hive.txn.manager";
  private static final String TRANSACTIONAL = "org.apache.hadoop.hive.ql.lockmgr.DbTxnManager";
  private static final String DEFAULT = "org.apache.hadoop.hive.ql.lockmgr.DummyTxnManager";

  /** The parts of statements that make transactional tables, or act otherwise with transactions. */
  private static final Set<String> KINDS =
      Set.of(
          "KW_TRANSACTIONAL",
          "KW_MANAGED",
          "TOK_CREATE_MATERIALIZED_VIEW",
          "TOK_IMPORT",
          "TOK_REPL_DUMP",
          "TOK_REPL_LOAD",
          "TOK_UPDATE_TABLE",
          "TOK_DELETE_FROM",
          "TOK_MERGE",
          "TOK_START_TRANSACTION",
          "TOK_COMMIT",
          "TOK_ROLLBACK",
          "TOK_SET_AUTOCOMMIT",
          "TOK_SHOW_TRANSACTIONS",
          "TOK_ABORT_TRANSACTIONS",
          "TOK_LOCKDB",
          "TOK_LOCKTABLE",
          "TOK_UNLOCKDB",
          "TOK_UNLOCKTABLE",
          "TOK_SHOWLOCKS",
          "TOK_SHOWDBLOCKS",
          "TOK_ALTERTABLE_COMPACT",
          "TOK_SHOW_COMPACTIONS",
          "TOK_ABORT_COMPACTIONS");

  /** The properties of a table or database that can make tables transactional, in lower case. */
  private static final Set<String> PROPERTIES =
      Set.of("transactional", "transactional_properties", "defaulttabletype");

  /** The settings under which a plain CREATE TABLE can make a transactional table. */
  private static final List<String> SWITCHES =
      List.of(
          "hive.create.as.acid",
          "metastore.create.as.acid",
          "hive.create.as.insert.only",
          "hive.strict.managed.tables",
          "metastore.strict.managed.tables");

  private final HiveConf conf;
  private boolean required;

  public TransactionManagerChoice(HiveConf conf, boolean required) {
    this.conf = conf;
    this.required = required || !Speedup.LATE_TRANSACTIONS.isOnIn(conf::get);
  }

  /** Whether the session has come to need the transactional manager. */
  public boolean isRequired() {
    return required;
  }

  public void require() {
    required = true;
  }

  /** Sets the manager under which {@code statement} is to run. */
  public void prepareFor(HiveStatement statement) {
    required = required || couldTell(statement);
    apply();
  }

  /** Sets the manager. It refuses to start without concurrency, which many suites turn off. */
  public void apply() {
    required = required || createsTransactionalTables();
    if (!SessionConf.chosenByUser(conf, MANAGER)) {
      boolean transactional = required && conf.getBoolean("hive.support.concurrency", false);
      conf.set(MANAGER, transactional ? TRANSACTIONAL : DEFAULT, SessionConf.SOURCE);
    }
  }

  private static boolean couldTell(HiveStatement statement) {
    if (statement instanceof HiveStatement.SetValue set) {
      return set.key().equals(MANAGER);
    }
    return statement instanceof HiveStatement.Sql sql
        && sql.root().all().stream().anyMatch(TransactionManagerChoice::couldTell);
  }

  private static boolean couldTell(SqlNode node) {
    return node.is("TOK_TABLEPROPERTY")
        ? PROPERTIES.contains(node.child(0).string().strip().toLowerCase(Locale.ROOT))
        : KINDS.contains(node.kind());
  }

  private boolean createsTransactionalTables() {
    return SWITCHES.stream().anyMatch(key -> conf.getBoolean(key, false))
        || conf.get("hive.table.parameters.default", "")
            .toLowerCase(Locale.ROOT)
            .contains("transactional");
  }
}
