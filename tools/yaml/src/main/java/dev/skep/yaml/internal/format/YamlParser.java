package dev.skep.yaml.internal.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Parses one file into nodes, in which every scalar but null is text, and holds it to limits. */
final class YamlParser {
  static final int MAX_BYTES = 4 << 20;
  static final int MAX_DEPTH = 100;

  /** Counted with each alias written out. */
  static final int MAX_VALUES = 2_000_000;

  private static final Resolver TEXT_OR_NULL =
      new Resolver() {
        @Override
        protected void addImplicitResolvers() {
          addImplicitResolver(Tag.MERGE, MERGE, "<");
          addImplicitResolver(Tag.NULL, Pattern.compile("~|null|Null|NULL|"), null);
        }
      };

  private final String name;
  private final Set<Node> anchored = new HashSet<>();
  private int values;

  private YamlParser(String name) {
    this.name = name;
  }

  /**
   * Returns the file's one document, which is a null value if it is empty. Messages call the file
   * {@code name}.
   */
  static Value parse(Path file, String name) {
    return parse(new YamlParser(name).read(file), name);
  }

  static Value parse(String text, String name) {
    YamlParser parser = new YamlParser(name);
    Node root = parser.compose(text);
    Document document = new Document(name, text);
    parser.check(root, 0, false, document);
    return new Value(document, root, "the file");
  }

  private String read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw error(
            1,
            "the file is over the limit of %s MB; move its rows to fixture files"
                .formatted(MAX_BYTES >> 20));
      }
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException e) {
      throw error(1, "the file is not UTF-8 text; save it as UTF-8");
    } catch (IOException e) {
      throw error(1, "cannot read the file: " + e);
    }
  }

  private Node compose(String text) {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(MAX_BYTES);
    options.setNestingDepthLimit(MAX_DEPTH);
    options.setMaxAliasesForCollections(MAX_VALUES);
    StreamReader reader = new StreamReader(text);
    try {
      Node root =
          new Composer(new ParserImpl(reader, options), TEXT_OR_NULL, options).getSingleNode();
      Mark start = new Mark(name, 0, 0, 0, new int[0], 0);
      return root == null ? new ScalarNode(Tag.NULL, "", start, start, ScalarStyle.PLAIN) : root;
    } catch (MarkedYAMLException e) {
      throw error(e.getProblemMark().getLine() + 1, describe(e));
    } catch (ReaderException e) {
      String before = text.substring(0, text.indexOf(e.getCodePoint()));
      throw error(
          before.chars().filter(c -> c == '\n').count() + 1,
          "YAML does not allow the character U+%04X; write it as \"\\u%1$04x\""
              .formatted(e.getCodePoint()));
    } catch (YAMLException e) {
      // The only other complaint of a composer with these options, and it comes with no place.
      throw tooDeep(reader.getLine() + 1);
    }
  }

  private static String describe(MarkedYAMLException e) {
    Mark start = e.getContextMark();
    String context =
        e.getContext() == null || start == null
            ? ""
            : " (%s from line %s)".formatted(e.getContext(), start.getLine() + 1);
    return "this is not valid YAML: %s%s\n%s%s"
        .formatted(e.getProblem(), context, e.getProblemMark().get_snippet(), advice(e));
  }

  /** SQL and its variables are full of characters that mean something to YAML. */
  private static String advice(MarkedYAMLException e) {
    String problem = e.getProblem();
    if (problem.startsWith("mapping values are not allowed")) {
      return "\nIf this colon is part of a value, put the value in quotes, or SQL under '|'.";
    } else if (problem.startsWith("found unknown escape")) {
      return "\nIn double quotes a backslash is written twice. Under '|' it is written once.";
    } else if (problem.endsWith("but got {") && e.getProblemMark().get_snippet().contains("${")) {
      return "\nBetween braces or brackets, a value with a variable goes in quotes: \"${name}\".";
    }
    return "";
  }

  /** Follows aliases, which can make a small file endless or huge. */
  private void check(Node node, int depth, boolean isAliased, Document document) {
    int line = node.getStartMark().getLine() + 1;
    if (depth > MAX_DEPTH) {
      throw tooDeep(line);
    }
    if (++values > MAX_VALUES) {
      throw error(
          line, "with its aliases written out, the file is over the limit of 2 million values");
    }
    boolean again = isAliased || (node.getAnchor() != null && !anchored.add(node));
    if (again) {
      document.share(node);
    }
    Tag tag = node.getTag();
    if (node instanceof SequenceNode list && tag.equals(Tag.SEQ)) {
      list.getValue().forEach(item -> check(item, depth + 1, again, document));
    } else if (node instanceof MappingNode map && tag.equals(Tag.MAP)) {
      for (NodeTuple entry : map.getValue()) {
        check(entry.getKeyNode(), depth + 1, again, document);
        check(entry.getValueNode(), depth + 1, again, document);
      }
    } else if (!(node instanceof ScalarNode)
        || !(tag.equals(Tag.STR) || tag.equals(Tag.NULL) || tag.equals(Tag.MERGE))) {
      throw error(
          line,
          "YAML takes '%s' for a tag, and tests have none; put text that begins with ! in quotes"
              .formatted(tag.getValue().replace(Tag.PREFIX, "!!")));
    }
  }

  private BadFileException tooDeep(long line) {
    return error(line, "this nests deeper than the limit of " + MAX_DEPTH);
  }

  private BadFileException error(long line, String reason) {
    return new BadFileException(name + ":" + line + ": " + reason);
  }
}
