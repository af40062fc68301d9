import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;

public class Weather {
    static String fetchForecast(String address) throws Exception {
        HttpClient client = HttpClient.newHttpClient();
        HttpRequest request = HttpRequest.newBuilder()
                .uri(URI.create(address))
                .header("Accept", "application/json")
                .build();
        $0
    }
}
