import java.io.*;
import java.nio.charset.StandardCharsets;
import java.text.MessageFormat;
import java.util.*;

/** Renders each line of input with MessageFormat or Formatter. asking.py describes the lines. */
public class Driver {
    public static void main(String[] options) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        var output = new PrintStream(System.out, false, StandardCharsets.UTF_8);
        for (String line; (line = input.readLine()) != null; ) {
            String[] fields = line.split("\t");
            Object[] values = Arrays.stream(fields, 2, fields.length).map(Driver::value).toArray();
            try {
                String text = options[0].equals("message")
                    ? new MessageFormat(fields[1], Locale.ROOT).format(values)
                    : String.format(Locale.ROOT, fields[1], values);
                output.println("=" + text.replace('\n', ' '));
            } catch (RuntimeException error) {
                output.println("!");
            }
        }
        output.flush();
    }

    static Object value(String pair) {
        String text = pair.split("=")[1];
        return text.matches("[0-9]+") ? (Object) Integer.valueOf(text) : text;
    }
}
