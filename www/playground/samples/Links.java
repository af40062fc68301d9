import java.util.ArrayList;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

public class Links {
    static List<String> findLinks(String html) {
        List<String> addresses = new ArrayList<>();
        Document page = Jsoup.parse(html);
        for (Element link : page.select("a[href]")) {
            String address = link.$0
        }
        return addresses;
    }
}
