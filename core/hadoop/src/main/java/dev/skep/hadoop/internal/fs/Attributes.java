package dev.skep.hadoop.internal.fs;

import dev.skep.hadoop.internal.OneGroupMapping;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;

/** Translates between the attributes of local files and Hadoop's. */
final class Attributes {
  private static final boolean POSIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

  private Attributes() {}

  /** The owner is Hadoop's login, which may be no account of this machine: jobs check for it. */
  static FileStatus status(Path file, org.apache.hadoop.fs.Path name, long blockSize)
      throws IOException {
    BasicFileAttributes attributes;
    try {
      attributes =
          POSIX
              ? Files.readAttributes(file, PosixFileAttributes.class)
              : Files.readAttributes(file, BasicFileAttributes.class);
    } catch (AccessDeniedException e) {
      throw e;
    } catch (FileSystemException e) {
      throw new FileNotFoundException("File " + name + " does not exist");
    }
    boolean folder = attributes.isDirectory();
    return new FileStatus(
        folder ? 0 : attributes.size(),
        folder,
        1,
        blockSize,
        attributes.lastModifiedTime().toMillis(),
        attributes.lastAccessTime().toMillis(),
        permission(attributes),
        UserGroupInformation.getLoginUser().getShortUserName(),
        OneGroupMapping.GROUP,
        name);
  }

  static void setPermission(Path file, FsPermission permission) throws IOException {
    if (POSIX) {
      Set<PosixFilePermission> granted = EnumSet.allOf(PosixFilePermission.class);
      granted.removeIf(each -> (permission.toShort() & bit(each)) == 0);
      Files.setPosixFilePermissions(file, granted);
    }
  }

  private static FsPermission permission(BasicFileAttributes attributes) {
    if (!(attributes instanceof PosixFileAttributes posix)) {
      return FsPermission.getDirDefault();
    }
    int mode = 0;
    for (PosixFilePermission each : posix.permissions()) {
      mode |= bit(each);
    }
    return new FsPermission((short) mode);
  }

  private static int bit(PosixFilePermission permission) {
    return switch (permission) {
      case OWNER_READ -> 0400;
      case OWNER_WRITE -> 0200;
      case OWNER_EXECUTE -> 0100;
      case GROUP_READ -> 040;
      case GROUP_WRITE -> 020;
      case GROUP_EXECUTE -> 010;
      case OTHERS_READ -> 4;
      case OTHERS_WRITE -> 2;
      case OTHERS_EXECUTE -> 1;
    };
  }
}
