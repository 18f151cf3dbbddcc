package dev.skep.internal.jdbc;

import dev.skep.internal.sandbox.Result;
import org.apache.hive.service.rpc.thrift.TGetInfoType;
import org.apache.hive.service.rpc.thrift.TGetInfoValue;
import org.apache.thrift.TBase;

/** The Hive session behind a JDBC connection. Any thread may call it. */
public interface SqlSession {

  /** Runs a statement as {@link dev.skep.internal.sandbox.Sandbox#execute} does, guards and all. */
  Result execute(String statement);

  /** Answers one of the requests behind {@code DatabaseMetaData}, such as {@code TGetTablesReq}. */
  Result catalog(TBase<?, ?> request);

  /** Tells the server's name, version or keywords. */
  TGetInfoValue info(TGetInfoType type);

  /** The client has left. */
  void release();
}
