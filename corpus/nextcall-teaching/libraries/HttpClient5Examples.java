import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import org.apache.hc.client5.http.classic.methods.HttpGet;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.io.entity.EntityUtils;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.http.io.support.ClassicRequestBuilder;
import org.apache.hc.core5.net.URIBuilder;

/** HTTP with Apache HttpClient 5. */
class HttpClient5Examples {
    /** Sends a GET request and returns the body of the response. */
    static String get(String url) throws IOException {
        try (CloseableHttpClient client = HttpClients.createDefault()) {
            return client.execute(new HttpGet(url), response -> {
                if (response.getCode() != HttpStatus.SC_OK) {
                    throw new IOException("Unexpected status " + response.getCode());
                }
                return EntityUtils.toString(response.getEntity(), StandardCharsets.UTF_8);
            });
        }
    }

    /** Posts JSON and returns the status code. */
    static int postJson(CloseableHttpClient client, String url, String json) throws IOException {
        ClassicHttpRequest request = ClassicRequestBuilder.post(url)
            .addHeader("Accept", "application/json")
            .setEntity(new StringEntity(json, ContentType.APPLICATION_JSON))
            .build();
        return client.execute(request, response -> response.getCode());
    }

    /** Builds a request with encoded query parameters. */
    static HttpGet buildSearch(String baseUrl, String query) throws URISyntaxException {
        URI uri = new URIBuilder(baseUrl)
            .appendPath("search")
            .addParameter("q", query)
            .build();
        return new HttpGet(uri);
    }
}
