// Plays a whole match through `shedding serve`, with nothing but the JDK. Run it as `java Host.java`.
// Any arguments are the command that starts the engine, such as `python3 -m shedding serve`.

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.*;
import java.util.regex.*;

public class Host {
    public static void main(String[] args) throws Exception {
        var command = args.length > 0 ? args : new String[] {"shedding", "serve"};
        var process = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
        try (var requests = process.outputWriter(UTF_8)) {
            playMatch(new Engine(requests, process.inputReader(UTF_8)));
        }
        System.exit(process.waitFor()); // The engine ends with its input.
    }

    static void playMatch(Engine engine) throws IOException {
        // A real server gives no seed.
        int table = engine.call("new_game", """
            "game": "president", "players": 3, "seed": 7, "names": ["Zo\\u00eb"], "bots": [null, "greedy", "greedy"]
            """).get("table").integer();
        String at = "\"table\": " + table, me = at + ", \"seat\": 0";
        try {
            engine.call("play", me + ", \"move\": \"open AS AS\"");
        } catch (Refused refused) {
            System.out.println("Refused (" + refused.code + "): " + refused.getMessage());
        }
        while (true) {
            Json status = engine.call("advance", at + ", \"limit\": 100"); // the bots' moves
            if (status.get("round_over").is(true)) {
                System.out.println(engine.call("scene", at + ", \"seat\": null").get("result").get("headline").text());
                if (status.get("match_over").is(true)) break;
                engine.call("next_round", at);
            } else if (status.get("waiting_for").is(0.0)) {
                Json view = engine.call("view", me);
                String move = view.get("legal_moves").get(0).text(); // A person would choose here.
                engine.call("play", me + ", \"move\": " + Json.quoted(move) + ", \"ply\": " + view.get("ply").integer());
            }
        }
        Json view = engine.call("view", me);
        System.out.println("Totals " + view.get("totals").integers() + ", won by " + view.get("match_winners").integers());
    }

    static class Refused extends IOException {
        final String code;

        Refused(Json refusal) {
            super(refusal.get("message").text());
            code = refusal.get("code").text();
        }
    }

    /** Replies come in the order of the requests, so one call at a time needs no matching of ids. */
    record Engine(Writer requests, BufferedReader replies) {
        Json call(String method, String params) throws IOException {
            requests.write("{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"%s\", \"params\": {%s}}\n"
                .formatted(method, params.strip()));
            requests.flush();
            String line = replies.readLine();
            if (line == null) throw new IOException("The engine has stopped.");
            Json reply = Json.parse(line), error = reply.get("error");
            if (error.is(null)) return reply.get("result");
            throw error.get("code").is(1.0) ? new Refused(error.get("data")) : new IOException(error.get("message").text());
        }
    }

    /** The JDK has no JSON parser. This one trusts its input to be well formed: use a library in a real host. */
    record Json(Object value) {
        static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[\\]{}]|[\\w.+-]+");
        static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|(.))");

        Json get(String key) { return new Json(((Map<?, ?>) value).get(key)); }
        Json get(int index) { return new Json(((List<?>) value).get(index)); }
        boolean is(Object other) { return Objects.equals(value, other); }
        String text() { return (String) value; }
        int integer() { return ((Double) value).intValue(); }
        List<Integer> integers() { return ((List<?>) value).stream().map(each -> new Json(each).integer()).toList(); }

        static String quoted(String text) {
            return '"' + Pattern.compile("[\"\\\\\\p{Cntrl}]").matcher(text)
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0))) + '"';
        }

        static Json parse(String line) {
            var tokens = TOKEN.matcher(line).results().map(MatchResult::group).iterator();
            return new Json(read(tokens.next(), tokens));
        }

        private static Object read(String token, Iterator<String> rest) {
            switch (token.charAt(0)) {
                case '{':
                    var members = new HashMap<Object, Object>();
                    while (!(token = rest.next()).equals("}")) members.put(read(token, rest), read(rest.next(), rest));
                    return members;
                case '[':
                    var items = new ArrayList<Object>();
                    while (!(token = rest.next()).equals("]")) items.add(read(token, rest));
                    return items;
                case '"': return ESCAPE.matcher(token.substring(1, token.length() - 1)).replaceAll(Json::unescaped);
                case 't': return true;
                case 'f': return false;
                case 'n': return null;
                default: return Double.valueOf(token);
            }
        }

        private static String unescaped(MatchResult escape) {
            char meant = escape.group(1) != null
                ? (char) Integer.parseInt(escape.group(1), 16)
                : "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(escape.group(2)));
            return Matcher.quoteReplacement(String.valueOf(meant));
        }
    }
}
