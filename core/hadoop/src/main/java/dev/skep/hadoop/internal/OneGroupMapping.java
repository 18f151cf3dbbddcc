package dev.skep.hadoop.internal;

import java.util.List;
import org.apache.hadoop.security.GroupMappingServiceProvider;

/** Puts every user in one group. Hadoop's own mapping forks {@code id}. */
public final class OneGroupMapping implements GroupMappingServiceProvider {
  /** The group of every user and file, named as on HDFS. */
  public static final String GROUP = "supergroup";

  @Override
  public List<String> getGroups(String user) {
    return List.of(GROUP);
  }

  @Override
  public void cacheGroupsRefresh() {}

  @Override
  public void cacheGroupsAdd(List<String> groups) {}
}
