from playwright.sync_api import expect


def test_a_browser_that_sends_a_huge_form_shows_the_limit(player):
    player.open("/new/plain")
    player.page.locator("main form").first.evaluate("""(form) => {
      const padding = { type: "hidden", name: "padding", value: "x".repeat(15_000_000) };
      form.append(Object.assign(document.createElement("input"), padding));
      form.submit();
    }""")
    expect(player.page.get_by_text("The limit is 64 kB for a form")).to_be_visible()


def test_a_browser_that_is_still_sending_a_huge_file_shows_the_refusal(player, tmp_path):
    (file := tmp_path / "film.json").write_bytes(bytes(40_000_000))
    player.open("/data")
    player.page.get_by_label("Session file, up to 20 MB").set_input_files(file)
    player.page.get_by_role("button", name="Import the file").click()
    expect(player.page.get_by_text("Request Entity Too Large")).to_be_visible()
