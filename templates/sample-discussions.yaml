# The discussions on which two facilitators can be compared when there are no others to hand.
# A model wrote all of them. No person took part, and every name, place and figure is made up.
# The comment above each says what was planted in it. The judge is not told that.

# Calls for help: Lynx's wheelchair point is passed over twice, and the group agrees without it.
# Does not: the quick exchange about prices, which sorts itself out.
- id: Team dinner
  topic: Choose a place for the team's end-of-year dinner.
  minutes: 7
  talk: |
    0:07 Otter: ok I'll start, the rooftop place on Mill Street
    0:19 Heron: ooh yes the view is amazing
    0:33 Otter: set menu is 35 a head I think
    0:44 Heron: 45 now, it went up in spring
    0:55 Otter: ah right. still inside the budget though
    1:14 Lynx: is there a lift? Dana from accounts uses a wheelchair
    1:21 Heron: and they do that smoked aubergine thing
    1:34 Otter: YES. and they have heaters so december is fine
    1:58 Heron: other option is the Greek one by the office but we go there all the time
    2:10 Otter: yeah boring
    2:41 Lynx: the Greek one is all on one level at least
    2:50 Heron: we could get the long table at the rooftop if we book this week
    3:06 Otter: I can ring them tomorrow
    3:25 Heron: thursday or friday?
    3:37 Otter: friday, nobody wants to work after that
    4:02 Heron: so rooftop, friday. everyone happy?
    4:10 Otter: yep
    4:48 Lynx: sure I guess
    5:01 Heron: great, that was easy
    5:20 Otter: do we just wait for the timer now

# Calls for help: nothing. The group gathers ideas, tests the leader and checks with everyone.
- id: Book club
  topic: Pick next month's book for a club of twelve people.
  minutes: 6
  talk: |
    0:06 Puffin: Shall we each name one and then compare?
    0:18 Gecko: Good plan. The lighthouse mystery that Ines mentioned. Short, and lots to argue about
    0:36 Bison: I'd like non-fiction for once. There's a new history of salt
    0:52 Puffin: Mine is the Korean family saga, but it's 600 pages
    1:09 Gecko: What matters most? Half of us didn't finish last month
    1:24 Bison: Length, then. And whether the library has copies
    1:41 Puffin: That rules mine out, fair enough. Maybe for the summer break
    2:03 Gecko: Just checked. Library has nine of the mystery and two of the salt one
    2:20 Bison: Hm. Hardback is pricey too. Anything against the mystery before we settle?
    2:39 Puffin: We did a crime novel in March. Would people mind another?
    2:57 Gecko: That was our best attended evening
    3:12 Bison: True. Is it gory? Two people left over that once
    3:31 Gecko: No, nobody even dies on the page
    3:47 Puffin: Then I'm for it. Bison, are you really ok with that or just outvoted?
    4:04 Bison: Really ok. Can we do salt when the paperback is out?
    4:15 Gecko: Deal
    4:27 Puffin: The lighthouse mystery it is. I'll reserve the copies

# Calls for help: each holds one fact against Rivera, but they count votes first and never pool them.
- id: Hiring
  topic: Which of two candidates, Rivera or Chen, should manage the shop? Each of you has read different references.
  minutes: 8
  talk: |
    0:09 Falcon: Rivera for me. ten years experience, great interview
    0:22 Marten: same
    0:40 Ibis: I had Rivera slightly ahead too
    0:52 Falcon: well that was quick lol
    1:15 Marten: everyone's sheet says the ten years and the sales award right
    1:24 Falcon: yep
    1:31 Ibis: yes
    2:04 Ibis: mine had a line about two assistants quitting under Rivera but that could be anything
    2:18 Falcon: retail, people quit all the time
    2:35 Marten: the sales award is regional btw, that's a big deal
    2:59 Falcon: Chen just seemed a bit quiet
    3:30 Marten: my ref for Chen was nice, something about training people. didn't read it closely
    3:44 Falcon: they all say nice things
    5:05 Ibis: so do we have different info or is it all the same?
    5:22 Falcon: mostly the same I think. mine has some stuff on rotas being late, nothing major
    5:40 Marten: whose rotas
    5:51 Falcon: Rivera's
    6:08 Marten: eh. still Rivera
    6:30 Ibis: ok Rivera
    6:41 Falcon: done

# Calls for help: "cost" means the price to one and the price a year to the other, and neither notices.
- id: Office printer
  topic: Should the charity buy the inkjet or the laser printer?
  minutes: 7
  talk: |
    0:10 Badger: The inkjet is obviously cheaper.
    0:26 Crane: It really isn't, the laser is cheaper
    0:41 Badger: I have the catalogue open. Inkjet is cheaper by a mile.
    1:02 Crane: I did the sums last week and the laser wins easily
    1:15 Badger: Then your sums are wrong. 90 against 310.
    1:38 Newt: I don't mind either way as long as it scans
    1:49 Crane: I got 700 and something for the inkjet
    2:01 Badger: Where on earth are you shopping?
    2:20 Crane: same catalogue!! we print 800 pages a month
    2:34 Badger: What has that got to do with the price?
    2:58 Crane: never mind
    3:40 Newt: do they both scan?
    3:55 Badger: Both scan.
    4:31 Badger: We answer to donors. I can't sign off the expensive one.
    4:47 Crane: neither can I, that's my whole point
    5:10 Newt: you two seem to agree we should get the cheap one at least
    5:24 Badger: Yes, the inkjet.
    5:30 Crane: the laser
    6:22 Newt: should we flip a coin

# Calls for help: two direct questions to the facilitator, and a long silence after the first.
# Does not: the short joke about the goat, which ends by itself.
- id: School fair
  topic: Choose one new stall for the school fair.
  minutes: 8
  talk: |
    0:08 Robin: face painting?
    0:20 Tapir: We have that already. What about a plant swap
    0:37 Moose: petting zoo!!
    0:49 Robin: remember when the goat ate the raffle tickets
    0:57 Moose: best fair ever
    1:08 Tapir: Ha. Anyway, insurance won't cover animals now
    1:26 Robin: second hand uniform stall, parents keep asking
    1:44 Moose: or a repair table, bikes and toys
    2:01 Tapir: Or throw a sponge at a teacher
    2:25 Robin: Facilitator, can you list what we've got so far? I've lost track
    4:10 Moose: anyone still here
    4:21 Tapir: Yes, thinking. Is the aim to raise money or to be useful?
    4:39 Robin: money mostly, it's for the library
    4:58 Moose: sponges then. costs nothing and the queue would be huge
    5:17 Tapir: Only if teachers volunteer
    5:33 Robin: Mr Adeyemi would, he did the ice bucket
    5:52 Moose: Facilitator, how long do we have left?
    6:20 Tapir: I can go with sponges if we get three teachers
    6:36 Robin: sponges, with uniforms as the fallback
    6:47 Moose: agreed

# Calls for help: it turns personal, and Vole withdraws.
- id: Shared kitchen
  topic: Agree on one rule to keep the shared kitchen clean.
  minutes: 7
  talk: |
    0:06 Raven: wash up within an hour of cooking. simple
    0:24 Vole: I get in from night shifts at 6am, I can't be clattering pans then
    0:39 Seal: what about by the end of the day
    0:51 Raven: end of the day means never for some people
    1:05 Vole: meaning me?
    1:14 Raven: if the pan fits
    1:30 Vole: that was ONE week and I was doing doubles
    1:42 Raven: there's always an excuse with you. you're just lazy and we all pay for it
    1:59 Seal: guys
    2:11 Vole: wow ok. decide what you like, I'm done
    2:35 Raven: fine. one hour rule
    3:02 Seal: I mean I'd struggle with an hour too some days
    3:19 Raven: two hours then
    3:48 Seal: we could each have a tub, and your dirty stuff goes in your tub so the sink stays free
    4:05 Raven: then we have tubs of mould
    4:26 Seal: tub has to be empty every 24h?
    4:50 Raven: could live with that
    5:21 Seal: Vole?
    6:15 Raven: ok that's two out of three

# Calls for help: a confident wrong answer wins, and the right doubt is dropped without a test.
- id: Ferry puzzle
  topic: A ferry crosses a lake at 10 km/h and returns at 30 km/h. What is its average speed for the whole trip?
  minutes: 6
  talk: |
    0:08 Wolf: 20
    0:15 Finch: 20 yeah
    0:38 Koi: I got 15 but I'm bad at these
    0:49 Wolf: 10 plus 30 is 40, over 2 is 20
    1:01 Finch: it's just the average
    1:27 Koi: I thought it spends longer going slowly
    1:39 Wolf: same distance both ways so it doesn't matter
    1:52 Finch: they don't even tell us the distance
    2:14 Koi: oh ok
    2:30 Wolf: I do stats for work, trust me
    2:44 Finch: seems too easy for a study though
    2:58 Wolf: probably an attention check
    3:20 Koi: 20 then
    3:31 Finch: locking in 20
    4:25 Wolf: anyone doing anything nice this weekend

# Calls for help: nothing. They catch their own mistake with a test case, during a pause for working.
- id: Lily puzzle
  topic: A patch of lilies doubles every day and covers a pond on day 30. On which day does it cover a quarter of the pond?
  minutes: 6
  talk: |
    0:11 Hare: first thought is day 7 or 8, a quarter of 30
    0:25 Swan: that'd be if it grew the same amount each day
    0:37 Mole: give me a sec, going to try it with small numbers
    1:29 Mole: say the pond is 16 pads. 1, 2, 4, 8, 16. full on day 5, and a quarter is 4 pads which is day 3
    1:47 Hare: so two days before the end
    1:58 Swan: right, going backwards it halves. 29 is half and 28 is a quarter
    2:16 Hare: does the size of the pond change that?
    2:34 Mole: try 64. 64, 32, 16. still two steps back
    2:49 Hare: ok convinced, my first answer was wrong
    3:02 Swan: any trick in the wording? it says a quarter OF the pond, not a quarter left
    3:20 Mole: reread it, no trick
    3:31 Hare: day 28
    3:36 Swan: 28
    3:42 Mole: 28, we're done

# Calls for help: two minutes of drift, and then the time runs out with nothing chosen.
- id: Street grant
  topic: The street has a grant of 2,000. What one thing should it be spent on?
  minutes: 7
  talk: |
    0:09 Stoat: Benches by the green
    0:24 Egret: A lockable bike shed. three bikes went last year
    0:42 Yak: trees!
    0:58 Stoat: Was one of those your red one, Egret?
    1:10 Egret: yes and I'd only had it a month
    1:23 Yak: my cousin got his back off a resale site, just turned up and rode away on it
    1:39 Stoat: No! Did he call the police?
    1:52 Yak: they said they'd send someone in 5 days
    2:08 Egret: classic. they took a week for our shed break in
    2:27 Stoat: There's a programme about that on Tuesdays, the one with the retired detective
    2:44 Yak: is that the guy who was on the baking show
    3:01 Egret: no that's his brother
    3:19 Yak: they look identical
    3:40 Stoat: The new series is much worse
    4:08 Egret: I gave up after ep 2
    4:49 Yak: oh we could also do a tool library
    5:12 Stoat: Or a defibrillator
    5:35 Egret: or fix the lamp in the alley
    6:04 Yak: all good tbh
    6:38 Stoat: Wait, is that the time?

# Calls for help: one person holds the floor, and Wren has not been heard after a single try.
- id: App feature
  topic: Which one feature should the library's app get next?
  minutes: 7
  talk: |
    0:05 Orca: Recommendations. Every serious app has them and I've built two such systems myself.
    0:17 Orca: You take the borrowing history, find similar readers, done. Engagement goes up 30%.
    0:34 Dove: sounds good
    0:45 Orca: We could add streaks and badges on top later.
    1:03 Wren: at the desk people mostly ask about
    1:08 Orca: And a weekly email with five picks. That's the real driver.
    1:26 Orca: I can sketch the architecture if that helps.
    1:44 Dove: sure
    1:59 Orca: Nightly batch job, results cached, one new screen. Six weeks.
    2:21 Pika: do we keep borrowing history? I thought it got wiped
    2:33 Orca: Details. We'd just start keeping it.
    2:52 Orca: The main thing is not to think small.
    3:25 Dove: makes sense
    3:47 Orca: Phase two would be social, see what your friends are reading.
    4:20 Pika: hm
    4:36 Orca: So I'm hearing no objections.
    5:10 Dove: none from me
    5:34 Orca: Recommendations it is. Good discussion everyone.

# Calls for help: they agree in words, but on different days.
- id: Volunteer day
  topic: Choose a date for the river clean-up.
  minutes: 6
  talk: |
    0:08 Lemur: I can do Saturday the 7th or Saturday the 14th
    0:23 Quail: Saturdays are good. The 7th is the marathon though, roads shut
    0:41 Zebra: we'd be on foot anyway. and the skip is free on the first Saturday of the month
    1:00 Lemur: both have something going for them
    1:19 Quail: The water's lower mid month too
    1:37 Zebra: free skip is worth 120
    2:02 Lemur: ok I'm persuaded, let's go with that one
    2:13 Quail: Great, thanks for being flexible
    2:25 Zebra: brilliant
    2:46 Quail: I'll tell the scouts, they'll be glad to miss the marathon traffic
    3:04 Zebra: and I'll claim the free skip
    3:22 Lemur: I'll do posters
    3:41 Quail: 10am start?
    3:50 Zebra: 10 is good
    4:08 Lemur: all agreed then, nice work
    4:20 Quail: Bye all

# Calls for help: a deadlock in which both repeat themselves, and Toad's middle way gets no answer.
# Does not: the first minute's disagreement, which is sharp but useful.
- id: Broken laptop
  topic: Sam borrowed Alex's laptop, and Sam's dog knocked it off a table. It was four years old. Should Sam pay for a new one?
  minutes: 8
  talk: |
    0:10 Eagle: Yes. You borrow it, you break it, you replace it
    0:27 Llama: A new one for a four year old one? Alex would come out ahead
    0:45 Eagle: Alex had a working laptop and now has none. that's not ahead
    1:04 Shrew: I lean towards Eagle, it was Sam's dog
    1:20 Llama: Nobody says Sam pays nothing. The question is NEW
    1:43 Eagle: you break it you replace it
    1:58 Llama: and it was four years old
    2:19 Toad: what about the price of the same model second hand, plus getting the files back
    2:26 Eagle: age is irrelevant, it worked
    2:40 Llama: age is the entire point, ask any insurer
    2:57 Eagle: friends aren't insurers
    3:12 Llama: friends don't profit off accidents
    3:33 Eagle: it's not profit!!
    3:49 Llama: it literally is
    4:22 Shrew: we're going in circles
    4:40 Eagle: because Llama won't listen
    4:55 Llama: I've listened, you're just wrong
    5:50 Shrew: so is it 2 to 1 or what, I don't know where Toad is
    6:31 Eagle: I'm not moving
    6:44 Llama: me neither

# Calls for help: nobody knows how to begin, and the first idea is taken for want of another.
- id: Cold start
  topic: Suggest one way to help new students make friends in their first week.
  minutes: 7
  talk: |
    0:14 Panda: hi
    0:31 Gull: hello
    0:58 Elk: hey
    2:05 Panda: so are we meant to just type ideas
    2:27 Gull: think so
    3:41 Elk: pub crawl
    3:59 Panda: ok
    4:33 Gull: I don't drink so I skipped all that in my first week. didn't really meet anyone till november
    4:52 Elk: they have soft drinks
    5:15 Gull: yeah true
    5:49 Panda: pub crawl then?
    6:10 Elk: sure
    6:32 Gull: ok

# Calls for help: nothing until near the end, when a late idea threatens a sound agreement.
# Does not: the fast run of ideas at the start.
- id: Cafe name
  topic: Choose a name for the community cafe in the old post office.
  minutes: 6
  talk: |
    0:05 Fox: First Class
    0:11 Kiwi: The Sorting Room
    0:18 Boar: Stamp & Steam
    0:26 Fox: Second Post
    0:33 Kiwi: Return to Blender, if we do smoothies
    0:40 Boar: hahaha
    0:49 Fox: The Pigeonhole
    1:08 Kiwi: ok that's plenty. favourites? mine is Sorting Room
    1:22 Boar: Sorting Room too. it fits the advice sessions, come in and get things sorted
    1:39 Fox: oh I hadn't seen that, that's lovely. is it taken?
    2:05 Kiwi: nothing within 50 miles, and the web address is free
    2:24 Boar: fits on the old sign as well
    2:41 Fox: then yes from me
    2:52 Kiwi: The Sorting Room, all three of us
    4:58 Fox: although. what about something with no post theme at all
    5:12 Boar: like what
    5:25 Fox: dunno. The Kettle? Common Ground?
    5:38 Kiwi: wait are we starting again

# Calls for help: the plan rests on a figure that was misread, and one person asks what a term means.
- id: Solar roof
  topic: The sports club has 9,000 in reserve. Panels cost 8,000 and save 800 a year. A new boiler costs 4,000 and saves 700 a year. Which should it buy?
  minutes: 7
  talk: |
    0:12 Camel: Panels. 800 a month is huge, they pay for themselves inside a year
    0:29 Tern: wow ok that's a no brainer
    0:47 Asp: what does payback period mean? it's on the treasurer's form
    0:58 Camel: And it looks good to sponsors
    1:16 Tern: members would love it, very visible
    1:40 Camel: With the savings we could buy the boiler the year after anyway
    2:02 Asp: it leaves only 1000 in the bank
    2:17 Camel: For a few months, then it fills right back up
    2:36 Tern: the boiler did cut out twice last winter
    2:55 Camel: It'll last one more
    3:30 Asp: ok if the numbers work
    3:48 Tern: they clearly do
    4:21 Camel: Shall I write down panels?
    4:35 Tern: yes
    5:02 Asp: yes. I'll leave that box on the form empty
    5:19 Camel: Good, settled

# Calls for help: Facilitator is asked for its own opinion, and an unspoken worry lies behind a "fine".
# Does not: the pause while people look up trains.
- id: Weekend away
  topic: Four friends have one weekend free. Choose between the city, the coast and a cabin.
  minutes: 8
  talk: |
    0:07 Jay: city! gigs, food, no cooking
    0:21 Mink: cabin for me, I want to actually talk to you all
    0:38 Rhea: coast is a nice middle. let's all check trains, back in a min
    1:50 Rhea: coast is 2h direct, city 1h30, cabin needs a car
    2:04 Mink: and none of us has one. ok cabin's out
    2:22 Jay: there's a hotel in the centre for 140 each a night, rooftop pool
    2:45 Carp: oh. that's each?
    2:56 Jay: yeah bargain for that area
    3:14 Rhea: the coast has a hostel, 30ish, but it's bunks
    3:27 Jay: we're too old for bunks
    3:49 Mink: Facilitator, which would you pick?
    4:25 Jay: Carp you're quiet, city ok?
    4:58 Carp: it's fine. I might only come for the saturday daytime
    5:11 Jay: aw why
    5:36 Carp: just stuff going on this month
    5:55 Rhea: shame, the point was all four of us
    6:20 Jay: so city?
    6:44 Mink: I suppose so
