package dev.skep.internal.engine;

import org.apache.hive.service.cli.HiveSQLException;
import org.apache.hive.service.cli.OperationHandle;
import org.apache.hive.service.cli.session.HiveSession;
import org.apache.hive.service.rpc.thrift.TGetCatalogsReq;
import org.apache.hive.service.rpc.thrift.TGetColumnsReq;
import org.apache.hive.service.rpc.thrift.TGetCrossReferenceReq;
import org.apache.hive.service.rpc.thrift.TGetFunctionsReq;
import org.apache.hive.service.rpc.thrift.TGetPrimaryKeysReq;
import org.apache.hive.service.rpc.thrift.TGetSchemasReq;
import org.apache.hive.service.rpc.thrift.TGetTableTypesReq;
import org.apache.hive.service.rpc.thrift.TGetTablesReq;
import org.apache.hive.service.rpc.thrift.TGetTypeInfoReq;
import org.apache.thrift.TBase;

/** Hands the requests behind {@code DatabaseMetaData} to a session. */
final class CatalogRequests {

  private CatalogRequests() {}

  static OperationHandle ask(HiveSession hive, TBase<?, ?> request) throws HiveSQLException {
    if (request instanceof TGetTypeInfoReq) {
      return hive.getTypeInfo();
    } else if (request instanceof TGetCatalogsReq) {
      return hive.getCatalogs();
    } else if (request instanceof TGetTableTypesReq) {
      return hive.getTableTypes();
    } else if (request instanceof TGetSchemasReq r) {
      return hive.getSchemas(r.getCatalogName(), r.getSchemaName());
    } else if (request instanceof TGetTablesReq r) {
      return hive.getTables(
          r.getCatalogName(), r.getSchemaName(), r.getTableName(), r.getTableTypes());
    } else if (request instanceof TGetColumnsReq r) {
      return hive.getColumns(
          r.getCatalogName(), r.getSchemaName(), r.getTableName(), r.getColumnName());
    } else if (request instanceof TGetFunctionsReq r) {
      return hive.getFunctions(r.getCatalogName(), r.getSchemaName(), r.getFunctionName());
    } else if (request instanceof TGetPrimaryKeysReq r) {
      return hive.getPrimaryKeys(r.getCatalogName(), r.getSchemaName(), r.getTableName());
    }
    TGetCrossReferenceReq r = (TGetCrossReferenceReq) request;
    return hive.getCrossReference(
        r.getParentCatalogName(),
        r.getParentSchemaName(),
        r.getParentTableName(),
        r.getForeignCatalogName(),
        r.getForeignSchemaName(),
        r.getForeignTableName());
  }
}
