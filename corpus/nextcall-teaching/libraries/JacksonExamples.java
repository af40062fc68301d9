import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** JSON with Jackson 2. */
class JacksonExamples {
    record Book(String title, int year) {}

    /** Turns an object into JSON and back. */
    static Book roundTrip(Book book) throws JsonProcessingException {
        ObjectMapper mapper = new ObjectMapper();
        String json = mapper.writeValueAsString(book);
        return mapper.readValue(json, Book.class);
    }

    /** Creates a mapper that handles dates and ignores unknown properties. */
    static ObjectMapper createMapper() {
        ObjectMapper mapper = new ObjectMapper();
        mapper.registerModule(new JavaTimeModule());
        mapper.disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS);
        mapper.configure(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES, false);
        return mapper;
    }

    /** Reads a list from a JSON file, adds to it and writes it back indented. */
    static void addBook(ObjectMapper mapper, File file, Book book) throws IOException {
        List<Book> books = mapper.readValue(file, new TypeReference<List<Book>>() {});
        books.add(book);
        mapper.writerWithDefaultPrettyPrinter().writeValue(file, books);
    }

    /** Picks values out of JSON without a class for it. */
    static void printBooks(ObjectMapper mapper, String json) throws JsonProcessingException {
        JsonNode root = mapper.readTree(json);
        for (JsonNode book : root.path("books")) {
            if (book.hasNonNull("title")) {
                System.out.println(book.get("title").asText() + " " + book.path("year").asInt());
            }
        }
    }

    /** Builds a JSON object with an array in it. */
    static String buildJson(ObjectMapper mapper, String title, List<String> tags) {
        ObjectNode node = mapper.createObjectNode();
        node.put("title", title);
        ArrayNode array = node.putArray("tags");
        for (String tag : tags) {
            array.add(tag);
        }
        return node.toPrettyString();
    }

    /** Writes a large JSON array piece by piece. */
    static void streamBooks(Iterable<Book> books, OutputStream out) throws IOException {
        try (JsonGenerator generator = new JsonFactory().createGenerator(out)) {
            generator.writeStartArray();
            for (Book book : books) {
                generator.writeStartObject();
                generator.writeStringField("title", book.title());
                generator.writeNumberField("year", book.year());
                generator.writeEndObject();
            }
            generator.writeEndArray();
        }
    }
}
