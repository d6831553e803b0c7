import links


def test_a_url_of_another_file(client):
    client.post(links.lending_of(7))  # =>? request lend
