import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * Reads lines of "pattern:replacement:name:name...", each field in hexadecimal. For each it prints
 * "invalid", or what RegexRouter makes of each name.
 */
public class Regexes {
    public static void main(String[] args) {
        new BufferedReader(new InputStreamReader(System.in)).lines().map(Regexes::answer).forEach(System.out::println);
    }

    static String answer(String line) {
        String[] fields = line.split(":", -1);
        Pattern pattern;
        try {
            pattern = Pattern.compile(text(fields[0]));
        } catch (PatternSyntaxException e) {
            return "invalid";
        }
        StringBuilder out = new StringBuilder();
        for (int i = 2; i < fields.length; i++) {
            out.append(route(pattern.matcher(text(fields[i])), text(fields[1]))).append(',');
        }
        return out.toString();
    }

    static String route(Matcher matcher, String replacement) {
        try {
            if (!matcher.matches()) {
                return "-";
            }
            return HexFormat.of().formatHex(matcher.replaceFirst(replacement).getBytes(StandardCharsets.UTF_8));
        } catch (RuntimeException e) {
            return "throws";
        }
    }

    static String text(String hex) {
        return new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8);
    }
}
