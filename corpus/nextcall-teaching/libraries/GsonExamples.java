import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** JSON with Gson. */
class GsonExamples {
    record Book(String title, int year) {}

    /** Turns an object into JSON and back. */
    static Book roundTrip(Book book) {
        Gson gson = new Gson();
        String json = gson.toJson(book);
        return gson.fromJson(json, Book.class);
    }

    /** Saves a list as an indented JSON file. */
    static void saveBooks(List<Book> books, Path path) throws IOException {
        Gson gson = new GsonBuilder().setPrettyPrinting().serializeNulls().create();
        try (Writer writer = Files.newBufferedWriter(path)) {
            gson.toJson(books, writer);
        }
    }

    /** Loads a list of objects from a JSON file. */
    static List<Book> loadBooks(Path path) throws IOException {
        Type listType = new TypeToken<List<Book>>() {}.getType();
        try (Reader reader = Files.newBufferedReader(path)) {
            return new Gson().fromJson(reader, listType);
        }
    }

    /** Picks values out of JSON without a class for it. */
    static void printBooks(String json) {
        JsonObject root = JsonParser.parseString(json).getAsJsonObject();
        for (JsonElement element : root.getAsJsonArray("books")) {
            JsonObject book = element.getAsJsonObject();
            String title = book.get("title").getAsString();
            int year = book.has("year") ? book.get("year").getAsInt() : 0;
            System.out.println(title + " " + year);
        }
    }

    /** Builds a JSON object with an array in it. */
    static String buildJson(String title, List<String> tags) {
        JsonArray array = new JsonArray();
        for (String tag : tags) {
            array.add(tag);
        }
        JsonObject object = new JsonObject();
        object.addProperty("title", title);
        object.add("tags", array);
        return object.toString();
    }

    /** Reads the titles from a large JSON array without loading all of it. */
    static void streamTitles(Path path) throws IOException {
        try (JsonReader reader = new JsonReader(Files.newBufferedReader(path))) {
            reader.beginArray();
            while (reader.hasNext()) {
                reader.beginObject();
                while (reader.hasNext()) {
                    if (reader.nextName().equals("title")) {
                        System.out.println(reader.nextString());
                    } else {
                        reader.skipValue();
                    }
                }
                reader.endObject();
            }
            reader.endArray();
        }
    }
}
