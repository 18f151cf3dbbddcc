package dev.skep.internal.jdbc;

import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp;
import org.apache.hive.service.rpc.thrift.TGetOperationStatusResp._Fields;
import org.jspecify.annotations.Nullable;

/** The count of written rows in a statement's status. Hive 3's protocol has no such field. */
public final class ChangedRows {

  private static final @Nullable _Fields FIELD = _Fields.findByName("numModifiedRows");

  private ChangedRows() {}

  /** It is 0 where Hive does not count. */
  public static long of(TGetOperationStatusResp status) {
    return FIELD != null && status.getFieldValue(FIELD) instanceof Long rows ? rows : 0;
  }

  static void set(TGetOperationStatusResp status, long rows) {
    if (FIELD != null) {
      status.setFieldValue(FIELD, rows);
    }
  }
}
