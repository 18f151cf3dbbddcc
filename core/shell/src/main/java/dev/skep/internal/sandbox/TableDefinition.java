package dev.skep.internal.sandbox;

import dev.skep.table.schema.Column;
import java.util.List;

/** A table or a view, as the metastore had it when it was looked up. */
public interface TableDefinition {

  /** Its columns, without those that partition it. */
  List<Column> columns();

  List<Column> partitionColumns();

  /** Creates it again, with no rows and no partitions, once it has been dropped. */
  void createAgain();
}
