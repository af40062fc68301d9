import java.io.File;
import java.io.IOException;
import java.util.concurrent.TimeUnit;
import okhttp3.Call;
import okhttp3.Callback;
import okhttp3.FormBody;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.MultipartBody;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.ResponseBody;

/** HTTP with OkHttp. */
class OkHttpExamples {
    /** Sends a GET request and returns the body of the response. */
    static String get(String url) throws IOException {
        OkHttpClient client = new OkHttpClient();
        Request request = new Request.Builder().url(url).build();
        try (Response response = client.newCall(request).execute()) {
            if (!response.isSuccessful()) {
                throw new IOException("Unexpected status " + response.code());
            }
            return response.body().string();
        }
    }

    /** Posts JSON and returns the status code. */
    static int postJson(OkHttpClient client, String url, String json) throws IOException {
        RequestBody body = RequestBody.create(json, MediaType.get("application/json"));
        Request request = new Request.Builder()
            .url(url)
            .header("Accept", "application/json")
            .post(body)
            .build();
        try (Response response = client.newCall(request).execute()) {
            return response.code();
        }
    }

    /** Builds a request with a query parameter and a form. */
    static Request buildFormRequest(String baseUrl, String comment) {
        HttpUrl url = HttpUrl.get(baseUrl).newBuilder()
            .addPathSegment("comments")
            .addQueryParameter("lang", "en")
            .build();
        RequestBody form = new FormBody.Builder().add("text", comment).build();
        return new Request.Builder().url(url).post(form).build();
    }

    /** Builds a request that uploads a file. */
    static Request buildUpload(String url, File file) {
        RequestBody content = RequestBody.create(file, MediaType.get("image/png"));
        RequestBody body = new MultipartBody.Builder()
            .setType(MultipartBody.FORM)
            .addFormDataPart("image", file.getName(), content)
            .build();
        return new Request.Builder().url(url).post(body).build();
    }

    /** Sends a request in the background and prints the response. */
    static void sendAsync(OkHttpClient client, Request request) {
        client.newCall(request).enqueue(new Callback() {
            @Override
            public void onResponse(Call call, Response response) throws IOException {
                try (ResponseBody body = response.body()) {
                    System.out.println(body.string());
                }
            }

            @Override
            public void onFailure(Call call, IOException e) {
                System.err.println("Request failed: " + e.getMessage());
            }
        });
    }

    /** Creates a client with timeouts that adds a header to every request. */
    static OkHttpClient createClient(String userAgent) {
        return new OkHttpClient.Builder()
            .connectTimeout(10, TimeUnit.SECONDS)
            .readTimeout(30, TimeUnit.SECONDS)
            .addInterceptor(chain -> {
                Request request = chain.request().newBuilder().header("User-Agent", userAgent).build();
                return chain.proceed(request);
            })
            .build();
    }
}
