<Defaults>
  <Text color="#f4efe4" fontSize="17" horizontalOverflow="Wrap" />
  <Text class="sample" color="#e9bd5c" fontSize="24" preferredHeight="36" active="false" />
  <Button fontSize="17" colors="#e9bd5c|#f5d183|#c99f43|#e9bd5c" textColor="#1c2030" />
</Defaults>
<VerticalLayout rectAlignment="UpperLeft" offsetXY="84 -84" width="400" height="260" color="#1c2030" padding="14 14 12 14" spacing="8" childForceExpandHeight="false">
  <Text text="tts-builder self-test" fontSize="20" fontStyle="Bold" color="#e9bd5c" preferredHeight="30" />
  <Text id="status" flexibleHeight="1" text="Sit at White, and leave the pieces alone for about two minutes. If the game asks for a file that it cannot load, close that dialog." />
  <Text id="set" class="sample" text="" />
  <Text id="static" class="sample" text="{en}Two{de}Zwei" />
  <Text id="scripts" class="sample" text="準備する · 准备" />
  <HorizontalLayout id="starting" preferredHeight="40">
    <Button id="start" onClick="setup" text="Start the self-test" />
  </HorizontalLayout>
  <HorizontalLayout id="answers" preferredHeight="40" spacing="8" active="false">
    <Button id="yes" onClick="selftestAnswer(yes)" text="Yes" />
    <Button id="no" onClick="selftestAnswer(no)" text="No" />
    <Button id="skip" onClick="selftestAnswer(skip)" text="Cannot tell" />
  </HorizontalLayout>
</VerticalLayout>
