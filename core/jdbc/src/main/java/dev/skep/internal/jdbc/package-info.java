/** HiveServer2's protocol in front of a sandbox, so that Hive's own JDBC driver can talk to it. */
@NullMarked
package dev.skep.internal.jdbc;

import org.jspecify.annotations.NullMarked;
